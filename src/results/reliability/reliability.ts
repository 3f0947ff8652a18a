import type { Waits } from "../../engine/journal/events.js";
import type { Limit } from "../../engine/limit-settings.js";

export type LimitEffect = {
  /** The config key that governs it. Null for the model's context window. */
  setting: string | null;
  /** Attempts that it ended: their answer was forced, or there was none. */
  ended: number;
  /** Other attempts, in which it cut a reply or a tool's result short, or cost a call. */
  cut: number;
};

/** What stood between one contestant and its score, other than being right or wrong. */
export type Reliability = {
  /** Each attempt once, as its last try ended. */
  attempts: number;
  limits: Record<Limit, LimitEffect>;
  /** Attempts that cost more than their cap, which only an outside agent or a server's own billing can bring about. */
  over_cap_attempts: number;
  tool_calls: number;
  /** Calls that couldn't be parsed, named no tool, or had arguments that the tool turned down. */
  malformed_tool_calls: number;
  /** Attempts that were started more than once, after an error or a crash. Only the last try is graded. */
  retried_attempts: number;
  /** Tries after the first, of all attempts together. */
  retries: number;
  /** Tries that had given an answer, and were played again because they had no ending on record. */
  replaced_answers: number;
  /** By the kind of failure. */
  failed_calls: Record<string, number>;
  /** Spent on failed calls and on tries that aren't graded. The cost of a case leaves it out. */
  lost_cost_usd: number;
  waited_ms: Waits;
  /** The attempts in which each model answered, of those that aren't the one asked for. */
  served_models: Record<string, number>;
  /** What an outside agent says that it used. Null if it never said. */
  reported_tokens: { input: number; output: number } | null;
};
