import { costOf, inputTokens, type Rates, type Usage, worstCaseCost } from "../../config/rates.js";

/** A reply comes back as input on the next turn, where it is counted by its bytes. */
const bytesPerReplyToken = 4;
/** For the reminder to answer, and a refusal of each call that can't be run. */
const closingBytes = 1000;
/** No context window is this long, so a search for what is affordable can end here. */
const unlimitedBytes = 2 ** 26;

/** What one provider's attempts share: its rates, and what has been learnt of how it counts. */
export interface Pricing {
  rates: Rates;
  maxOutputTokens: number;
  /** The most by which the server's count has passed the bound, as when it adds a prompt of its own. */
  surplus: { input: number; output: number };
}

/**
 * One attempt's money. A request's input is bounded by the last reported count plus one token for each new byte,
 * since some tokenizers come close to that on numbers.
 */
export class AttemptBudget {
  private readonly tariff: Pricing;
  private leftUsd: number;
  private last = { bytes: 0, tokens: 0 };

  constructor(tariff: Pricing, capUsd: number) {
    this.tariff = tariff;
    this.leftUsd = capUsd;
  }

  worstCase(requestBytes: number): number {
    const { rates, maxOutputTokens, surplus } = this.tariff;
    return worstCaseCost(rates, this.inputBound(requestBytes) + surplus.input, maxOutputTokens + surplus.output);
  }

  affordsTurn(requestBytes: number): boolean {
    return this.worstCase(requestBytes) <= this.leftUsd;
  }

  /** The worst case of this request and of a last one after it. */
  worstCaseWithLastTurn(requestBytes: number): number {
    const lastRequestBytes = requestBytes + this.tariff.maxOutputTokens * bytesPerReplyToken + closingBytes;
    return this.worstCase(requestBytes) + this.worstCase(lastRequestBytes);
  }

  affordsTwoTurns(requestBytes: number): boolean {
    return this.worstCaseWithLastTurn(requestBytes) <= this.leftUsd;
  }

  /** The size of the largest request that can still be paid for. */
  affordableBytes(): number {
    if (this.affordsTurn(unlimitedBytes)) return Number.POSITIVE_INFINITY;
    let affordable = 0;
    for (let step = unlimitedBytes / 2; step >= 1; step /= 2) {
      if (this.affordsTurn(affordable + step)) affordable += step;
    }
    return affordable;
  }

  /** Pays for an answered call and gives its cost: that of its reservation, if the server reported no usage. */
  pay(requestBytes: number, reservedUsd: number, usage: Usage | null): number {
    const { rates, maxOutputTokens, surplus } = this.tariff;
    const bound = this.inputBound(requestBytes);
    const costUsd = usage ? costOf(rates, usage) : reservedUsd;
    if (usage) {
      surplus.input = Math.max(surplus.input, inputTokens(usage) - bound);
      surplus.output = Math.max(surplus.output, usage.output - maxOutputTokens);
    }
    this.last = { bytes: requestBytes, tokens: usage ? inputTokens(usage) : bound };
    this.leftUsd -= costUsd;
    return costUsd;
  }

  private inputBound(requestBytes: number): number {
    return this.last.tokens + Math.max(0, requestBytes - this.last.bytes);
  }
}
