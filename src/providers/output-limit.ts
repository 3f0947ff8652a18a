import { UserError } from "../support/errors.js";
import type { Connection } from "./connection.js";
import type { Conversation } from "./provider.js";

/** OpenAI rejects a lower limit, and so do the gateways in front of it. */
const leastLimit = 16;
const leastReplyTokens = 1024;

/** A number of tokens for thinking, which count towards the output limit. */
export interface ThinkingBudget {
  tokens: number;
  /** The lowest budget that the API takes. */
  least: number;
}

/** The most tokens that this call may write, thinking included. */
export function outputLimit({ maxOutputTokens }: Conversation, { settings }: Connection): number {
  return Math.min(maxOutputTokens ?? Number.POSITIVE_INFINITY, settings.max_output_tokens);
}

export function leastOutputTokens({ settings }: Connection, budget: ThinkingBudget | null): number {
  const least = budget === null ? leastLimit : budget.least + leastReplyTokens;
  return Math.min(least, settings.max_output_tokens);
}

/**
 * The budget under a lowered limit. The reply keeps half of the limit, or the room that it had if
 * that is less.
 */
export function fitThinkingBudget(
  budget: ThinkingBudget,
  limit: number,
  { settings }: Connection,
): number {
  const replyTokens = Math.min(settings.max_output_tokens - budget.tokens, Math.ceil(limit / 2));
  return Math.min(budget.tokens, Math.max(budget.least, limit - replyTokens));
}

export function checkThinkingBudget({ name, settings }: Connection, budget: ThinkingBudget): void {
  const asked = `providers.${name}.reasoning_effort gives a thinking budget of ${budget.tokens} tokens`;
  if (budget.tokens < budget.least) {
    throw new UserError(
      `${asked}, and the API takes no less than ${budget.least}: raise it, or set it to "none".`,
    );
  }
  if (budget.tokens >= settings.max_output_tokens) {
    throw new UserError(
      `${asked}, which leaves no room for a reply within providers.${name}.max_output_tokens ` +
        `(${settings.max_output_tokens}): raise max_output_tokens, or lower reasoning_effort.`,
    );
  }
}

/** `reasoning_effort` as a number of tokens, or null if it is a level or isn't set. */
export function effortInTokens({ settings }: Connection): number | null {
  const effort = settings.reasoning_effort ?? "";
  return /^\d+$/.test(effort) ? Number(effort) : null;
}
