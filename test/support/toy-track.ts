import { z } from "zod";
import { buildContestants } from "../../src/engine/plan/build-contestants.js";
import { scaleBudget } from "../../src/engine/role.js";
import { tableOf } from "../../src/engine/table.js";
import { defineTool, ToolError } from "../../src/engine/tool.js";
import { rateMetric, weightedMean } from "../../src/results/scoreboard.js";
import { silent } from "../../src/support/log.js";

const digits = defineTool({
  name: "digits",
  description: "Lists the case's number, as often as asked.",
  input: z.strictObject({ rows: z.number().int().default(1) }),
  run({ rows }, view) {
    if (rows < 0) throw new ToolError("rows can't be negative");
    const items = Array.from({ length: rows }, (_, i) => i);
    return tableOf(items, { row: (i) => i, number: () => view.number }, { total: rows, offset: 0 });
  },
});

export const toyRole = (budget = {}) => ({
  persona: "counter",
  system: "Say whether the number is even.",
  tools: [digits],
  answer: {
    name: "answer",
    description: "Ends the case.",
    input: z.strictObject({ even: z.boolean() }),
  },
  budget: { turns: 4, calls: 6, seconds: 600, usd: 0.5, ...budget },
});

export const toyCase = (id) => ({ id, brief: { id }, view: { number: Number(id) } });

/** A track that knows nothing of security, to test the engine alone: is the case's number even? */
export function toyTrack(budget = {}) {
  const accuracy = rateMetric(
    { name: "accuracy", label: "Accuracy", better: "higher" },
    (row) => row.correct,
  );
  return {
    name: "toy",
    command: "toy",
    version: 1,
    scoreboard: {
      metrics: [accuracy],
      headline: ["accuracy"],
      clusters: { case: { of: (row) => row.case_id } },
      defaultCluster: "case",
      caseNoun: "number",
      isPositive: () => true,
      succeeded: (row) => row.correct,
      bulkyKeys: [],
      score: (rows) => ({ accuracy: weightedMean(rows, (row) => row.correct) }),
    },
    async plan(config, request, context) {
      const role = toyRole({ usd: config.agent.cost_usd_cap_per_rendering, ...budget });
      return {
        request,
        version: 1,
        orderSeed: context.resumed?.metadata.order_seed ?? "toy",
        data: { hash: "numbers", path: ".", manifest: {}, caveats: [] },
        mode: "all",
        ablation: "main",
        seed: null,
        budgetUsd: request.costBudgetUsd ?? 100,
        caseIds: Array.from({ length: request.limit ?? 1 }, (_, i) => String(i)),
        caseSettings: {},
        openCase: async (id) => toyCase(id),
        contestants: await buildContestants({
          config,
          track: "toy",
          providers: request.providers ?? ["model"],
          types: [],
          rolesFor: (multiplier) => [{ ...role, budget: scaleBudget(role.budget, multiplier) }],
          dryRun: context.dryRun ?? false,
          log: context.log ?? silent,
        }),
        prompts: { promptsSha: "", playbooksSha: "" },
        tools: [],
        close() {},
      };
    },
    grader: async () => ({
      grade: async ({ started, ended }) => ({
        eval_unit_id: started.case_id,
        correct: ended.answer?.even === (Number(started.case_id) % 2 === 0),
      }),
      floors: [],
      openCase: async (id) => toyCase(id),
      close() {},
    }),
  };
}
