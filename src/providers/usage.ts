import { inputTokens, type Usage } from "../config/rates.js";
import type { Json } from "../support/json.js";

/**
 * A reported count. A missing one is `fallback`. An invalid one is NaN, so that any sum with it
 * fails `checkedUsage`.
 */
export function tokens(value: Json | undefined, fallback = Number.NaN): number {
  if (value === undefined || value === null) return fallback;
  if (typeof value !== "number") return Number.NaN;
  return Number.isSafeInteger(value) && value >= 0 ? value : Number.NaN;
}

/**
 * Null unless the counts could be true. Every call has input, so an input of zero means that the
 * server doesn't count tokens.
 */
export function checkedUsage(usage: Usage & { reasoning: number }): Usage | null {
  const billed = [usage.fresh_input, usage.cached_input, usage.cache_write, usage.output];
  if (!billed.every((count) => count >= 0) || inputTokens(usage) === 0) return null;
  return { ...usage, reasoning: usage.reasoning <= usage.output ? usage.reasoning : null };
}
