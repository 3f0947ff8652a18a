import { expect, it } from "vitest";
import { toyTrack } from "../../test/support/toy-track.js";
import { RunState } from "../engine/journal/run-state.js";
import { AttemptTotals } from "./attempt-totals.js";
import { summarize } from "./summary.js";

/** The summary of one attempt whose cost and time are both unknown. */
function summaryOf(info) {
  const own = new AttemptTotals({ id: "a/b", provider: "a", ...info });
  own.take({
    started: {},
    turns: [{ latency_ms: null }],
    ended: { outcome: "answered", cost_usd: null, wall_time_ms: null },
  });
  const metadata = { case_count: 1, repeats: 1, contestants: [own.contestant] };
  const { scoreboard } = toyTrack();
  return summarize({ metadata, state: new RunState(), totals: [own], rows: new Map(), scoreboard });
}

it("gives no time for scores that were made elsewhere", () => {
  const unknown = { "a/b": { count: 1, mean: null, p50: null, p95: null, max: null } };
  expect(summaryOf({ kind: "detector", settings: {} })).toMatchObject({
    total_cost_usd: 0,
    per_provider_persona: { "a/b": { wall_time_ms: null } },
    latency_per_call_ms: unknown,
    latency_per_unit_ms: unknown,
  });
});

it("gives no total for an outside agent that reports no cost, behind a detector too", () => {
  const behind = (agent) => summaryOf({ kind: "cascade", settings: { agent } }).total_cost_usd;
  expect([behind({ type: "command", outside: true }), behind({ type: "openai" })]).toEqual([
    null,
    0,
  ]);
});
