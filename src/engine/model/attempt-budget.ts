import { costOf, inputTokens, type Rates, type Usage, worstCaseCost } from "../../config/rates.js";

/** A reply comes back as input on the next turn, where it is counted by its bytes. */
const bytesPerReplyToken = 4;
/** For the reminder to answer, and a refusal of each call that can't be run. */
const closingBytes = 1000;
/** No context window is this long, so a search for what is affordable can end here. */
const unlimitedBytes = 2 ** 26;

/** An ordinary turn with less room than this would probably be cut off, so it isn't worth paying for. */
const leastTokensOfATurn = 1024;
/** A last turn has nothing to lose, so it is tried with as little as this. */
const leastTokensOfLastTurn = 256;
/** What is kept back for the answer, while the cap allows it. */
const tokensKeptForAnswer = 4096;
/** The next reply may be this much longer than the attempt's longest so far. */
const replyGrowth = 1.25;

/** What one provider's attempts share: its rates, its limits, and what has been learnt of how it counts. */
export interface Pricing {
  rates: Rates;
  maxOutputTokens: number;
  /** The lowest output limit that the provider can be sent. */
  leastOutputTokens: number;
  /** The most by which the server's count has passed the bound, as when it adds a prompt of its own. */
  surplus: { input: number; output: number };
  /** The most by which a bill has passed the rates, as when a gateway routes to a dearer host. At least 1. */
  markup: number;
}

/** The size of a request, and the output that it allows. */
export interface CallSize {
  bytes: number;
  outputTokens: number;
}

/**
 * One attempt's money. A request's input is bounded by the last reported count plus one token for each new byte,
 * since some tokenizers come close to that on numbers. Its output limit is lowered to what the rest can pay for.
 */
export class AttemptBudget {
  private readonly pricing: Pricing;
  private leftUsd: number;
  private last = { bytes: 0, tokens: 0 };
  private longestReply = 0;

  constructor(pricing: Pricing, capUsd: number) {
    this.pricing = pricing;
    this.leftUsd = capUsd;
  }

  /** The least output for which an ordinary turn is taken. */
  get usefulTokens(): number {
    return this.withinLimits(
      Math.max(leastTokensOfATurn, Math.ceil(this.longestReply * replyGrowth)),
    );
  }

  worstCase({ bytes, outputTokens }: CallSize): number {
    const { rates, surplus, markup } = this.pricing;
    return (
      markup *
      worstCaseCost(rates, this.inputBound(bytes) + surplus.input, outputTokens + surplus.output)
    );
  }

  /** The worst case of this call and of a last one after it. */
  worstCaseWithLastTurn(call: CallSize): number {
    const lastCall = {
      bytes: call.bytes + call.outputTokens * bytesPerReplyToken + closingBytes,
      outputTokens: this.answerTokens(call.outputTokens),
    };
    return this.worstCase(call) + this.worstCase(lastCall);
  }

  /** The output limit of a turn that must leave enough for a last one. Null if no useful turn would. */
  ordinaryTurnTokens(bytes: number): number | null {
    const fits = (outputTokens: number): boolean =>
      this.worstCaseWithLastTurn({ bytes, outputTokens }) <= this.leftUsd;
    return largestThatFits(this.usefulTokens, this.pricing.maxOutputTokens, fits);
  }

  /** The output limit of a turn that may spend all that is left. Null if that is too little. */
  lastTurnTokens(bytes: number): number | null {
    const fits = (outputTokens: number): boolean =>
      this.worstCase({ bytes, outputTokens }) <= this.leftUsd;
    return largestThatFits(
      this.withinLimits(leastTokensOfLastTurn),
      this.pricing.maxOutputTokens,
      fits,
    );
  }

  /** The size of the largest last request that can still be paid for, after a call with this output limit. */
  affordableBytes(previousTokens: number): number {
    const outputTokens = this.answerTokens(previousTokens);
    const fits = (bytes: number): boolean =>
      this.worstCase({ bytes, outputTokens }) <= this.leftUsd;
    return fits(unlimitedBytes)
      ? Number.POSITIVE_INFINITY
      : (largestThatFits(0, unlimitedBytes, fits) ?? 0);
  }

  /** Pays for an answered call and gives its cost: that of its reservation, if the server reported no usage. */
  pay(call: CallSize, reservedUsd: number, usage: Usage | null): number {
    const { rates, surplus } = this.pricing;
    const bound = this.inputBound(call.bytes);
    const costUsd = usage ? costOf(rates, usage) : reservedUsd;
    if (usage) {
      surplus.input = Math.max(surplus.input, inputTokens(usage) - bound);
      surplus.output = Math.max(surplus.output, usage.output - call.outputTokens);
      const dearestUsd = worstCaseCost(rates, inputTokens(usage), usage.output);
      if (dearestUsd > 0) this.pricing.markup = Math.max(this.pricing.markup, costUsd / dearestUsd);
      this.longestReply = Math.max(this.longestReply, usage.output);
    }
    this.last = { bytes: call.bytes, tokens: usage ? inputTokens(usage) : bound };
    this.leftUsd -= costUsd;
    return costUsd;
  }

  /** The answer is never promised more room than the turn before it had. */
  private answerTokens(previousTokens: number): number {
    return this.withinLimits(
      Math.min(previousTokens, Math.max(tokensKeptForAnswer, this.usefulTokens)),
    );
  }

  private withinLimits(tokens: number): number {
    const { leastOutputTokens, maxOutputTokens } = this.pricing;
    return Math.min(maxOutputTokens, Math.max(leastOutputTokens, tokens));
  }

  private inputBound(requestBytes: number): number {
    return this.last.tokens + Math.max(0, requestBytes - this.last.bytes);
  }
}

/** A binary search of the whole numbers from `least` to `most`. Null if even the least doesn't fit. */
function largestThatFits(
  least: number,
  most: number,
  fits: (value: number) => boolean,
): number | null {
  if (fits(most)) return most;
  if (!fits(least)) return null;
  let fitting = least;
  let tooLarge = most;
  while (tooLarge - fitting > 1) {
    const middle = Math.floor((fitting + tooLarge) / 2);
    if (fits(middle)) fitting = middle;
    else tooLarge = middle;
  }
  return fitting;
}
