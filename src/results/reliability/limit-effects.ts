import type { TurnTaken } from "../../engine/journal/events.js";
import type { AttemptRecord } from "../../engine/journal/records.js";
import type { Limit } from "../../engine/limit-settings.js";

/** The limit that ended a try, if one did. `failures` are the kinds of its failed calls, in order. */
export function endingLimit(
  { turns, ended }: AttemptRecord,
  failures: readonly string[],
): Limit | null {
  if (ended.outcome === "answered" || ended.outcome === "refused") return null;
  if (ended.outcome === "forced") return ended.cap;
  const lastTurn = turns.at(-1);
  if (ended.outcome === "error") {
    if (failures.at(-1) === "timeout") return "timeout";
    // With no failed call of its own, it ended because its provider was stopped.
    return failures.length === 0 ? cutOffBy(lastTurn) : null;
  }
  if (failures.at(-1) === "context_overflow" || lastTurn?.model_call?.stop === "context_overflow")
    return "context";
  // Replies that are cut off use up the turns too, but the cause is the output limit.
  return cutOffBy(lastTurn) ?? ended.cap;
}

/** Every limit that cut something short in a try. */
export function cuttingLimits({ turns }: AttemptRecord, failures: readonly string[]): Set<Limit> {
  const cutting = new Set(turns.flatMap((turn) => cutOffBy(turn) ?? []));
  if (turns.some(({ calls }) => calls.some((call) => call.truncated))) cutting.add("cost");
  if (failures.includes("timeout")) cutting.add("timeout");
  return cutting;
}

function cutOffBy(turn: TurnTaken | undefined): Limit | null {
  if (turn?.model_call?.stop !== "cut_off") return null;
  return turn.model_call.lowered_output_tokens === undefined ? "output_tokens" : "cost";
}
