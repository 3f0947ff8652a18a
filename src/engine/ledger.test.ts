import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { briefOf, chatReply, isLastTurn, modelAt } from "../../test/support/chat-model.js";
import { standIn } from "../../test/support/stand-in.js";
import { toyTrack } from "../../test/support/toy-track.js";
import { workspace } from "../../test/support/workspace.js";
import { playRun } from "../results/play-run.js";
import { Random } from "../support/random.js";

const setups = fc.record({
  seed: fc.nat(),
  input: fc.integer({ min: 1, max: 20 }),
  output: fc.integer({ min: 1, max: 50 }),
  concurrency: fc.integer({ min: 1, max: 16 }),
  // The larger ones can't be paid for in full, so calls get a lower limit.
  maxOutput: fc.oneof(fc.integer({ min: 50, max: 600 }), fc.constantFrom(4096, 16_384)),
  bytesPerToken: fc.constantFrom(1, 1, 2, 4),
  rows: fc.constantFrom(5, 300, 5000),
  cap: fc.constantFrom(0.08, 0.2),
  capsInBudget: fc.integer({ min: 2, max: 8 }),
});

/** Plays against a server that keeps its own bill, and charges for every call that it worked on, delivered or not. */
async function playAgainstMeter(setup, faultRate) {
  const random = new Random(setup.seed);
  const bill = { total: 0, answered: new Map() };
  const server = await standIn(async (request) => {
    const fault = random.chance(faultRate)
      ? random.pick(["drop", "tear", "hang", "no usage", 429, 500])
      : null;
    if (typeof fault === "number") return { status: fault };
    const usage = [
      Math.ceil(JSON.stringify(request.body).length / setup.bytesPerToken),
      random.int(1, request.body.max_tokens),
    ];
    const usd = (usage[0] * setup.input + usage[1] * setup.output) / 1e6;
    bill.total += usd;
    await sleep(random.int(0, 3));
    if (fault !== null && fault !== "no usage") return fault;
    const { id } = briefOf(request);
    bill.answered.set(id, (bill.answered.get(id) ?? 0) + usd);
    const looks = Array.from({ length: random.int(0, 3) }, () => [
      "digits",
      { rows: random.int(1, setup.rows) },
    ]);
    const calls = isLastTurn(request) || random.chance(0.15) ? [["answer", { even: true }]] : looks;
    return chatReply({ calls, text: "x".repeat(usage[1]), usage: fault ? null : usage });
  });

  const settings = {
    price: { input: setup.input, cache_write: setup.input, output: setup.output },
    max_concurrency: setup.concurrency,
    max_output_tokens: setup.maxOutput,
    timeout_seconds: faultRate > 0 ? 0.25 : 60,
  };
  const folder = workspace();
  const config = folder.config({
    agent: { cost_usd_cap_per_rendering: setup.cap },
    providers: { model: modelAt(server, settings) },
  });
  const budget = setup.cap * setup.capsInBudget;
  const { dir, summary } = await playRun(toyTrack(), config, { limit: 30, costBudgetUsd: budget });
  await server.close();

  expect(bill.total).toBeLessThanOrEqual(budget + 1e-9);
  expect(summary.total_cost_usd).toBeLessThanOrEqual(budget + 1e-9);
  expect(summary.total_cost_usd).toBeGreaterThanOrEqual(bill.total - 1e-9);
  return { bill, budget, summary, renderings: folder.readJsonl(dir, "renderings.jsonl") };
}

describe("money", () => {
  it("with no faults: the ledger equals the bill, no attempt passes its cap or is cut off, and the budget is used", async () => {
    let stoppedRuns = 0;
    const property = fc.asyncProperty(setups, async (setup) => {
      const { bill, budget, summary, renderings } = await playAgainstMeter(setup, 0);
      expect(summary.total_cost_usd).toBeCloseTo(bill.total, 8);
      expect(Math.max(...bill.answered.values())).toBeLessThanOrEqual(setup.cap + 1e-9);
      expect(renderings.filter((row) => !row.final_valid)).toEqual([]);
      expect(summary.aborted_for_budget).toBe(!summary.complete);
      if (summary.complete) return;
      stoppedRuns++;
      expect(budget - bill.total).toBeLessThan(setup.cap);
    });
    await fc.assert(property, { seed: 3, numRuns: 25 });
    expect(stoppedRuns).toBeGreaterThan(10);
  });

  it("with faults: the bill never passes the ledger, nor the ledger the budget", async () => {
    let estimatedRuns = 0;
    const property = fc.asyncProperty(setups, async (setup) => {
      const { summary, renderings } = await playAgainstMeter(setup, 0.3);
      for (const row of renderings) expect(row.cost_usd).toBeLessThanOrEqual(setup.cap + 1e-9);
      if (summary.estimated_cost_usd > 0) estimatedRuns++;
    });
    await fc.assert(property, { seed: 4, numRuns: 20 });
    expect(estimatedRuns).toBeGreaterThan(10);
  });
});
