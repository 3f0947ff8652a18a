import {
  FunctionCallingConfigMode,
  type GenerateContentParameters,
  type Part,
  type ThinkingConfig,
  type ThinkingLevel,
  type ToolConfig,
} from "@google/genai";
import { sendableName } from "../calls.js";
import type { Connection } from "../connection.js";
import { objectAt, objectsAt } from "../loose.js";
import {
  effortInTokens,
  fitThinkingBudget,
  outputLimit,
  type ThinkingBudget,
} from "../output-limit.js";
import type { Conversation, Message } from "../provider.js";

export function contentRequest(
  conversation: Conversation,
  connection: Connection,
): GenerateContentParameters {
  const { system, tools, messages, forceTool } = conversation;
  const { model, settings } = connection;
  const limit = outputLimit(conversation, connection);
  // A reminder stays in a turn of its own: the API rejects text beside function responses.
  const turns = messages.map((message, at) => ({
    role: message.role === "assistant" ? "model" : "user",
    parts: partsOf(message, messages[at - 1]),
  }));
  const functionDeclarations = tools.map(({ parameters, ...tool }) => ({
    ...tool,
    parametersJsonSchema: parameters,
  }));
  return {
    model,
    contents: turns.filter(({ parts }) => parts.length > 0),
    config: {
      systemInstruction: system || undefined,
      tools: tools.length > 0 ? [{ functionDeclarations }] : undefined,
      toolConfig: forceTool === undefined ? undefined : forcedToolConfig(forceTool),
      maxOutputTokens: limit,
      temperature: settings.temperature ?? undefined,
      thinkingConfig: thinking(connection, limit),
    },
  };
}

function forcedToolConfig(tool: string): ToolConfig {
  const mode = FunctionCallingConfigMode.ANY;
  return { functionCallingConfig: { mode, allowedFunctionNames: [tool] } };
}

/** Gemini 2.5 takes a number of tokens where later models take a level. */
const budgets = new Map([
  ["minimal", 1024],
  ["low", 1024],
  ["medium", 8192],
  ["high", 24_576],
]);

export function thinkingBudget(connection: Connection): ThinkingBudget | null {
  const { model, settings } = connection;
  const takesNoLevel = model.includes("gemini-2.");
  const forLevel = takesNoLevel ? budgets.get(settings.reasoning_effort ?? "") : undefined;
  const tokens = effortInTokens(connection) ?? forLevel;
  // Every model takes 512 tokens. Some take fewer, so a lower budget is sent as it is.
  return tokens === undefined ? null : { tokens, least: Math.min(tokens, 512) };
}

function thinking(connection: Connection, limit: number): ThinkingConfig | undefined {
  const effort = connection.settings.reasoning_effort;
  const budget = thinkingBudget(connection);
  if (effort === null) return undefined;
  if (effort === "none") return { thinkingBudget: 0 };
  if (budget) return { thinkingBudget: fitThinkingBudget(budget, limit, connection) };
  return { thinkingLevel: effort.toUpperCase() as ThinkingLevel };
}

function partsOf(message: Message, before: Message | undefined): Part[] {
  if (message.role === "user") return [{ text: message.text }];
  if (message.role === "assistant") return objectsAt(message.native);
  // A call that came with no id is answered with none.
  const modelParts = before?.role === "assistant" ? objectsAt(before.native) : [];
  const ids = modelParts.map((part) => objectAt(part.functionCall).id);
  return message.answers.map(({ call, text, isError }) => ({
    functionResponse: {
      id: ids.includes(call.id) ? call.id : undefined,
      name: sendableName(call),
      response: isError ? { error: text } : { output: text },
    },
  }));
}
