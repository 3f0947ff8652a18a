import { costOf } from "../../config/rates.js";
import type { ContestantInfo } from "../../engine/contestant.js";
import type { AttemptRecord } from "../../engine/journal/records.js";
import { sum } from "../../support/numbers.js";
import { type Differences, isClose } from "./differences.js";

/** Times are rounded to a microsecond as they are written. */
const slackMs = 1;

/** Checks an attempt's dollars against its usage and the recorded rates, and its time against its turns'. */
export function checkSpending(
  { turns, ended }: AttemptRecord,
  { kind, price, budget }: ContestantInfo,
  where: string,
  differences: Differences,
): void {
  const fault = (message: string): void => differences.add("costs", `${where}: ${message}.`);
  for (const { index, model_call: call, cost_usd } of turns) {
    if (kind === "model" && !call) fault(`turn ${index} has no model call`);
    if (call && !price) fault(`turn ${index} has a model call, but the contestant has no rates`);
    if (!call || !price) continue;
    const due = call.usage ? costOf(price.rates, call.usage) : cost_usd;
    if (!isClose(cost_usd, due))
      fault(`turn ${index} is booked at $${cost_usd}, but its usage costs $${due}`);
    if (!call.usage && !call.estimated)
      fault(`turn ${index} has no usage, and isn't marked as estimated`);
  }

  // Detectors and outside agents add a cost of their own, which is their word.
  const addsOwn =
    kind === "detector" || kind === "cascade" || kind === "external" || kind === "oracle";
  const ofTurns = sum(turns.map((turn) => turn.cost_usd));
  const { cost_usd: total, wall_time_ms: totalMs, outcome } = ended;
  const adds = total === null ? addsOwn : isClose(total, ofTurns) || (addsOwn && total > ofTurns);
  if (!adds)
    fault(
      `it is booked at ${total === null ? "no cost" : `$${total}`}, but its turns cost $${ofTurns}`,
    );

  const turnsMs = sum(turns.map((turn) => turn.latency_ms ?? 0));
  if (outcome === "answered" && turnsMs > budget.seconds * 1000 + slackMs)
    fault(`it counts as answered in time, but its turns took ${Math.round(turnsMs)} ms`);
  if (kind === "model" && (totalMs === null || totalMs + slackMs < turnsMs))
    fault(`its time is ${totalMs} ms, but its turns took ${Math.round(turnsMs)} ms`);
}
