import { inputTokens } from "../../config/rates.js";
import type { Stop } from "../../providers/provider.js";
import type { Attempt } from "../attempt.js";
import type { Account } from "../ledger.js";
import { parseArguments } from "../run-tool.js";
import { AttemptBudget, type Pricing } from "./attempt-budget.js";
import { Dialogue, type Prepared } from "./dialogue.js";
import type { Answered, ModelCaller } from "./model-caller.js";

/** No tokenizer packs this many bytes of our text into a token, so a lower count means that input was dropped. */
const mostBytesPerToken = 8;

export const withheldFor: Partial<Record<Stop, string>> = {
  cut_off: "your reply was cut off. Write less before a call.",
  malformed: "a call in your reply couldn't be parsed.",
  refused: "the reply was a refusal.",
  context_overflow: "the context is full.",
};

export interface Model {
  caller: ModelCaller;
  tariff: Pricing;
  forcesAnswer: boolean;
}

interface Play<View> {
  attempt: Attempt<View>;
  dialogue: Dialogue<View>;
  purse: AttemptBudget;
}

/** Has a language model play an attempt: the brief, then turns until the attempt is over. */
export async function playModel<View>(model: Model, attempt: Attempt<View>, account: Account): Promise<void> {
  const dialogue = new Dialogue(attempt, model.caller.provider, model.forcesAnswer);
  const play = { attempt, dialogue, purse: new AttemptBudget(model.tariff, attempt.role.budget.usd) };
  while (!attempt.isOver) {
    const next = affordableRequest(play);
    if (!next) return attempt.fail("invalid", "Too little of the attempt's money was left for a last turn.");
    const worstCaseUsd = play.purse.worstCase(next.bytes);
    const result = await model.caller.call({
      request: next.request,
      worstCaseUsd,
      account,
      onFault: (fault) => attempt.noteFailedCall(fault.kind, fault.message),
    });
    if ("reply" in result) await takeReply(play, next, worstCaseUsd, result);
    else {
      const ending = endingFor(result.failure, result.message);
      if (!ending) return attempt.fail("error", result.message);
      attempt.fail(ending.outcome, ending.reason);
    }
  }
  model.caller.noteCompletedAttempt();
}

/** The cap on dollars is reached when another ordinary turn might leave too little for a last one. */
function affordableRequest<View>({ attempt, dialogue, purse }: Play<View>): Prepared | null {
  let next = dialogue.prepare();
  // With no tools there is nothing to save for: any turn is the one in which to answer.
  const hasRoom = attempt.role.tools.length === 0 ? purse.affordsTurn(next.bytes) : purse.affordsTwoTurns(next.bytes);
  if (attempt.cap === null && !hasRoom) {
    attempt.reachCap("cost");
    next = dialogue.prepare();
  }
  return purse.affordsTurn(next.bytes) ? next : null;
}

async function takeReply<View>(
  play: Play<View>,
  sent: Prepared,
  reservedUsd: number,
  answered: Answered,
): Promise<void> {
  const { attempt, dialogue, purse } = play;
  const { reply, latencyMs, reservation } = answered;
  const { stop, native, model, usage } = reply;
  const costUsd = purse.pay(sent.bytes, reservedUsd, usage);
  reservation.settle(costUsd, usage === null);

  const inputCut = usage !== null && inputTokens(usage) * mostBytesPerToken < dialogue.textBytes;
  const affordableBytes = purse.affordableBytes();
  const calls = await attempt.takeTurn({
    calls: reply.calls.map((call) => ({ name: call.name, args: parseArguments(call.arguments) })),
    text: reply.text,
    modelCall: { reminder: sent.reminder, stop, native, model, usage, estimated: usage === null, input_cut: inputCut },
    costUsd,
    latencyMs,
    withheld: withheldFor[stop],
    ending: endingFor(stop, reply.text),
    maxResultBytes: Number.isFinite(affordableBytes) ? affordableBytes - dialogue.bytesAfter(sent, reply) : undefined,
  });
  dialogue.record(sent, reply, calls);
}

function endingFor(cause: string, detail: string): { outcome: "refused" | "invalid"; reason: string } | undefined {
  if (cause === "refused")
    return { outcome: "refused", reason: `The model or its provider declined. ${detail}`.trim() };
  if (cause === "context_overflow")
    return { outcome: "invalid", reason: `The model's context overflowed. ${detail}`.trim() };
  return undefined;
}
