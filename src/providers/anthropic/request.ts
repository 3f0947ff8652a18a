import type {
  ContentBlockParam,
  MessageCreateParamsNonStreaming,
  MessageParam,
  OutputConfig,
} from "@anthropic-ai/sdk/resources/messages";
import type { Connection } from "../connection.js";
import { objectsAt } from "../loose.js";
import {
  effortInTokens,
  fitThinkingBudget,
  outputLimit,
  type ThinkingBudget,
} from "../output-limit.js";
import type { Conversation, Message } from "../provider.js";

// Only the earlier API version takes temperature: see `clientOptions`.
type Request = MessageCreateParamsNonStreaming & { temperature?: number };
type Turn = MessageParam & { content: ContentBlockParam[] };

const cacheMark = { cache_control: { type: "ephemeral" } } as const;

export function messagesRequest(conversation: Conversation, connection: Connection): Request {
  const { system, tools, messages, forceTool } = conversation;
  const { model, settings } = connection;
  const limit = outputLimit(conversation, connection);
  return {
    model,
    max_tokens: limit,
    system: system === "" ? undefined : [{ type: "text", text: system, ...cacheMark }],
    tools: tools.map(({ parameters, ...tool }) => ({
      ...tool,
      input_schema: { type: "object", ...parameters },
    })),
    messages: turnsWithCacheMarks(messages),
    tool_choice: forceTool === undefined ? undefined : { type: "tool", name: forceTool },
    temperature: settings.temperature ?? undefined,
    ...thinking(connection, limit),
  };
}

export function thinkingBudget(connection: Connection): ThinkingBudget | null {
  const tokens = effortInTokens(connection);
  return tokens === null ? null : { tokens, least: 1024 };
}

function thinking(connection: Connection, limit: number): Partial<Request> {
  const effort = connection.settings.reasoning_effort;
  const budget = thinkingBudget(connection);
  if (effort === null) return {};
  if (effort === "none") return { thinking: { type: "disabled" } };
  if (budget) {
    const budget_tokens = fitThinkingBudget(budget, limit, connection);
    return { thinking: { type: "enabled", budget_tokens } };
  }
  return {
    thinking: { type: "adaptive" },
    output_config: { effort: effort as OutputConfig["effort"] },
  };
}

/**
 * The last user turn is marked to write the cache, and the one before to read it: the API looks
 * only twenty blocks back from a mark, and one turn of parallel calls can be longer than that.
 */
function turnsWithCacheMarks(messages: readonly Message[]): MessageParam[] {
  const turns = turnsOf(messages);
  for (const { content } of turns.filter(({ role }) => role === "user").slice(-2)) {
    Object.assign(content.at(-1) ?? {}, cacheMark);
  }
  return turns;
}

/** Leaves out empty turns, which the API rejects, and joins consecutive turns of one role. */
function turnsOf(messages: readonly Message[]): Turn[] {
  const turns: Turn[] = [];
  for (const message of messages) {
    const role = message.role === "assistant" ? "assistant" : "user";
    const content = blocksOf(message);
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...content);
    else if (content.length > 0) turns.push({ role, content });
  }
  return turns;
}

function blocksOf(message: Message): ContentBlockParam[] {
  if (message.role === "user") return [{ type: "text", text: message.text }];
  if (message.role === "assistant") {
    return objectsAt(message.native) as unknown as ContentBlockParam[];
  }
  return message.answers.map(({ call, text, isError }) => ({
    type: "tool_result",
    tool_use_id: call.id,
    content: text,
    is_error: isError || undefined,
  }));
}
