import { loadCatalogue } from "../../../attack/catalogue.js";
import type { Config } from "../../../config/schema.js";
import type { Contestant } from "../../../engine/contestant.js";
import { playOutsideRun } from "../../../engine/play-attempt.js";
import { createProviderState } from "../../../engine/provider-state.js";
import type { Role } from "../../../engine/role.js";
import { specOf } from "../../../engine/tool.js";
import { UserError } from "../../../support/errors.js";
import { sha256 } from "../../../support/hash.js";
import { Random } from "../../../support/random.js";
import { caseOf } from "../brief.js";
import { episodeAt } from "../generate/generate-episodes.js";
import { gradeAttempt } from "../grading/grader.js";
import { investigationTools } from "../tools/registry.js";
import { submitIncidentReport } from "../tools/submit-incident-report.js";
import { createView, type InvestigationView } from "../tools/view.js";
import { episodeOfTrace, type Recipe } from "./recipe.js";
import { playAsTeacher } from "./teacher/teacher.js";
import { preambleOf, type TraceLine, traceLineOf } from "./trace.js";

/** The traces of a build from number `from` up to, but not including, `to`. */
export interface Batch {
  recipe: Recipe;
  from: number;
  to: number;
}

/** An attempt that misses a fact is made again. After this many, any solved attempt will do. */
const triesForAllFacts = 4;
const mostTries = 40;

export async function makeTraces(
  config: Config,
  { recipe, from, to }: Batch,
): Promise<TraceLine[]> {
  const role: Role<InvestigationView> = {
    persona: recipe.persona,
    system: recipe.system,
    tools: recipe.tools.map((name) => investigationTools.get(name)),
    answer: submitIncidentReport,
    // No time limit, so that a busy machine gives the same traces. No model is told the seconds.
    budget: { ...recipe.budget, seconds: Number.POSITIVE_INFINITY, usd: 0 },
  };
  const preamble = preambleOf(role.system, [...role.tools, role.answer].map(specOf));
  const teacher = {
    provider: "teacher",
    model: null,
    settings: null,
    role,
    worstCaseUsd: 0,
    providerState: createProviderState(1),
  };

  async function make(index: number): Promise<TraceLine> {
    const { world, split } = episodeOfTrace(recipe, index);
    const { episode, key } = episodeAt(world, split);
    const work = caseOf(createView(episode, loadCatalogue(config)));
    for (let tryNumber = 0; tryNumber < mostTries; tryNumber++) {
      const random = new Random("teacher", key.episode_id, tryNumber);
      const player: Contestant<InvestigationView> = {
        ...teacher,
        kind: "oracle",
        play: (attempt) => playAsTeacher(attempt, key, recipe, random),
      };
      const record = await playOutsideRun(player, work);
      const { solved, evidence_recall } = gradeAttempt(record, work, key);
      const isGood = evidence_recall === 1 || tryNumber >= triesForAllFacts;
      if (solved && isGood) return traceLineOf(record, preamble, key, { author: "teacher", world });
    }
    const { turns, calls } = recipe.budget;
    throw new UserError(
      `The teacher can't solve trace ${index + 1}, of ${world.scenario}, in ${turns} turns and ${calls} calls: raise --rows or the persona's budget, lower --events, or hold the scenario out.`,
    );
  }

  const lines: TraceLine[] = [];
  for (let index = from; index < to; index++) lines.push(await make(index));
  return lines;
}

/**
 * A hash of each scenario's first two traces.
 * It changes with the generator, the teacher, the tools and the ATT&CK catalogue.
 */
export async function fingerprintOf(config: Config, recipe: Recipe): Promise<string> {
  const lines = await makeTraces(config, { recipe, from: 0, to: 2 * recipe.scenarios.length });
  return sha256(lines.map(({ text }) => text).join("\n")).slice(0, 16);
}
