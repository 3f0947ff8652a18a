import type { ChatCompletionMessageParam as ChatMessage } from "openai/resources/chat/completions";
import type { Usage } from "../../config/rates.js";
import type { Json, JsonObject } from "../../support/json.js";
import type { Connection } from "../connection.js";
import { objectAt } from "../loose.js";
import {
  effortInTokens,
  fitThinkingBudget,
  outputLimit,
  type ThinkingBudget,
} from "../output-limit.js";
import type { Conversation } from "../provider.js";
import { chatRequest } from "./request.js";

const isClaude = ({ model }: Connection): boolean => /(^|\/)claude-/.test(model);

export function openRouterRequest(conversation: Conversation, connection: Connection): object {
  const request = chatRequest(conversation, connection);
  const messages = isClaude(connection) ? withCacheMarks(request.messages) : request.messages;
  const budget = thinkingBudget(connection);
  if (!budget) return { ...request, messages };
  const max_tokens = fitThinkingBudget(budget, outputLimit(conversation, connection), connection);
  return { ...request, messages, reasoning_effort: undefined, reasoning: { max_tokens } };
}

export function thinkingBudget(connection: Connection): ThinkingBudget | null {
  const tokens = effortInTokens(connection);
  if (tokens === null) return null;
  return { tokens, least: isClaude(connection) ? 1024 : Math.min(tokens, 1024) };
}

/**
 * Claude caches only up to a mark. As for Anthropic's own API, the system prompt and the last two
 * turns get one.
 */
function withCacheMarks(messages: ChatMessage[]): object[] {
  const endsOfTurns = messages.filter((message, at) => {
    const next = messages[at + 1];
    return message.role !== "assistant" && (next === undefined || next.role === "assistant");
  });
  const marked = [messages[0], ...endsOfTurns.slice(-2)];
  return messages.map((message) => {
    if (!marked.includes(message) || !message.content) return message;
    const part = { type: "text", text: message.content, cache_control: { type: "ephemeral" } };
    return { ...message, content: [part] };
  });
}

/**
 * OpenRouter picks a host for each call, and hosts differ in price, so its own charge is the one to
 * book.
 */
export function withBilledCost(usage: Usage | null, body: JsonObject): Usage | null {
  const { cost, is_byok, cost_details } = objectAt(body.usage);
  // With the user's own vendor key, `cost` is only OpenRouter's fee.
  const vendorCost = is_byok === true ? dollars(objectAt(cost_details).upstream_inference_cost) : 0;
  const billed = dollars(cost) + vendorCost;
  return usage === null || Number.isNaN(billed) ? usage : { ...usage, billed_usd: billed };
}

function dollars(value: Json | undefined): number {
  return typeof value === "number" && Number.isFinite(value) && value >= 0 ? value : Number.NaN;
}
