/** `priority` stands for every tier that costs more than the standard one. */
export type ServiceTier = "flex" | "standard" | "priority";

/** The tokens of one call. The first four don't overlap, and are all that is billed. */
export interface Usage {
  fresh_input: number;
  cached_input: number;
  cache_write: number;
  /** Reasoning included. */
  output: number;
  /** The part of `output` that was reasoning, if the provider says. */
  reasoning: number | null;
  /** The tier that served the call, where that isn't the entry's own. */
  service_tier?: ServiceTier;
  /** What the server says that it charged. It is booked in place of the tokens at their rates. */
  billed_usd?: number;
}

/** Dollars a million tokens. */
export interface TokenRates {
  input: number;
  cached_input: number;
  cache_write: number;
  output: number;
  reasoning: number;
}

export interface Rates extends TokenRates {
  /** Rates for the whole of a call whose input is longer than `above_input_tokens`. */
  long_context?: TokenRates & { above_input_tokens: number };
  /**
   * Where the rates above are those of the flex tier: the rates of a call that is served on the
   * standard one.
   */
  standard?: Omit<Rates, "standard">;
}

export interface Price {
  rates: Rates;
  source: "config" | "price_file" | "price_library";
  snapshot_date: string | null;
}

const million = 1e6;
/** The highest ratio of a priority price to a standard one that the price library lists. */
const priorityFactor = 2.5;

export function inputTokens(usage: Usage): number {
  return usage.fresh_input + usage.cached_input + usage.cache_write;
}

function tierFor(rates: Rates, input: number): TokenRates {
  return rates.long_context && input > rates.long_context.above_input_tokens
    ? rates.long_context
    : rates;
}

export function costOf(rates: Rates, usage: Usage): number {
  return usage.billed_usd ?? costOnServedTier(rates, usage);
}

function costOnServedTier(rates: Rates, usage: Usage): number {
  if (usage.service_tier === undefined) return costOfTokens(rates, usage);
  const standardCost = costOfTokens(rates.standard ?? rates, usage);
  return usage.service_tier === "priority" ? standardCost * priorityFactor : standardCost;
}

function costOfTokens(rates: Rates, usage: Usage): number {
  const tier = tierFor(rates, inputTokens(usage));
  const reasoning = Math.min(usage.reasoning ?? 0, usage.output);
  const input =
    usage.fresh_input * tier.input +
    usage.cached_input * tier.cached_input +
    usage.cache_write * tier.cache_write;
  return (input + (usage.output - reasoning) * tier.output + reasoning * tier.reasoning) / million;
}

/**
 * What caching saved on a call: negative when writing the cache cost more than reading it gave
 * back.
 */
export function cacheSavings(rates: Rates, usage: Usage): number {
  const uncached = { ...usage, fresh_input: inputTokens(usage), cached_input: 0, cache_write: 0 };
  return costOnServedTier(rates, uncached) - costOnServedTier(rates, usage);
}

/**
 * The most that a call can cost with at most this many tokens each way. A flex call may be served
 * at standard rates.
 */
export function worstCaseCost(rates: Rates, input: number, output: number): number {
  const standard = rates.standard ?? rates;
  const costs = [rates, tierFor(rates, input), standard, tierFor(standard, input)].map(
    (tier) =>
      input * Math.max(tier.input, tier.cached_input, tier.cache_write) +
      output * Math.max(tier.output, tier.reasoning),
  );
  return Math.max(...costs) / million;
}
