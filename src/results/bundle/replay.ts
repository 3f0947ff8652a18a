import { Attempt, type Case } from "../../engine/attempt.js";
import { cutToFit, sentBytes } from "../../engine/cut-result.js";
import type { AnsweredCall, TurnTaken } from "../../engine/journal/events.js";
import { type AttemptRecord, Recorder } from "../../engine/journal/records.js";
import { withheldFor } from "../../engine/model/model-loop.js";
import type { Role } from "../../engine/role.js";
import type { JsonObject } from "../../support/json.js";
import { isSame } from "./differences.js";

/** This machine's speed must not matter, so the clock runs out only where the record says that it did. */
const endlessSeconds = 1e9;

/** Makes a record's calls again through a new `Attempt`, and gives the record of that. */
export async function replayAttempt<View>(
  record: AttemptRecord,
  role: Role<View>,
  work: Case<View>,
): Promise<AttemptRecord> {
  const journal = new Recorder();
  const { attempt: id, contestant, repeat, fingerprint } = record.started;
  const timeless = { ...role, budget: { ...role.budget, seconds: endlessSeconds } };
  const attempt = new Attempt(
    { attempt: id, contestant, repeat, fingerprint },
    timeless,
    work,
    journal,
  );
  const { outcome, cap } = record.ended;
  const ending =
    outcome === "invalid" || outcome === "refused" ? { outcome, reason: "" } : undefined;

  for (const turn of record.turns) {
    if (attempt.isOver) break;
    const isLast = turn === record.turns.at(-1);
    // A cap on time or money is reached by what happened then, so it is taken from the record. It never helps.
    const isCapped = isLast && (cap === "cost" || cap === "wall_clock");
    const ranATool = turn.calls.some(
      ({ name, status }) => status !== "skipped" && name !== role.answer.name,
    );
    if (isCapped && !ranATool && (outcome === "forced" || wasRefusedATool(turn)))
      attempt.reachCap(cap);
    await attempt.takeTurn({
      calls: turn.calls.map(({ name, args }) => ({ name, args })),
      latencyMs: isCapped && outcome === "forced" ? endlessSeconds * 1000 : 0,
      withheld: turn.model_call
        ? new Map(Object.entries(withheldFor)).get(turn.model_call.stop)
        : undefined,
      ending: isLast ? ending : undefined,
    });
  }
  if (outcome !== "answered" && outcome !== "forced") attempt.fail(outcome, "");
  attempt.close();
  return journal.lastRecord();
}

function wasRefusedATool({ calls, model_call }: TurnTaken): boolean {
  return calls[0]?.status === "skipped" && !(model_call && model_call.stop in withheldFor);
}

/** The part of a record that a replay must give again. `recorded` says which results were cut short, and how far. */
export function replayable(
  { started, turns, ended }: AttemptRecord,
  recorded?: AttemptRecord,
): object {
  const { outcome, answer, turns_used, tool_calls_used } = ended;
  return {
    brief: started.brief,
    turns: turns.map((turn, t) => ({
      index: turn.index,
      calls: turn.calls.map((call, c) => {
        const original = recorded?.turns[t]?.calls[c];
        const { name, status, truncated, result } = original?.truncated
          ? cutAs(call, original.result)
          : call;
        return { name, status, truncated, result };
      }),
    })),
    outcome,
    answer,
    turns_used,
    tool_calls_used,
  };
}

function cutAs(call: AnsweredCall, recorded: JsonObject): AnsweredCall {
  const { turns_left = null, calls_left = null, ...whole } = call.result;
  const { turns_left: _turns, calls_left: _calls, ...sent } = recorded;
  const emptied = cutToFit(whole, 0);
  const cut = isSame(sent, emptied) ? emptied : cutToFit(whole, sentBytes(sent));
  return { ...call, truncated: cut !== whole, result: { ...cut, turns_left, calls_left } };
}
