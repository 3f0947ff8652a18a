import type {
  ChatCompletionAssistantMessageParam,
  ChatCompletionCreateParamsNonStreaming,
  ChatCompletionMessageParam,
  ChatCompletionTool,
} from "openai/resources/chat/completions";
import type { ReasoningEffort } from "openai/resources/shared";
import { isObject } from "../../support/json.js";
import type { Connection } from "../connection.js";
import { isOpenAIHost, safetyIdentifier, serviceTier } from "../openai/account-fields.js";
import { outputLimit } from "../output-limit.js";
import type { Conversation, Message, ToolSpec } from "../provider.js";
import { limitsInWords } from "./limits-in-words.js";

export function chatRequest(
  conversation: Conversation,
  connection: Connection,
): ChatCompletionCreateParamsNonStreaming {
  const { system, tools, messages, forceTool } = conversation;
  const { model, baseUrl, settings } = connection;
  // OpenAI's reasoning models reject max_tokens. Some other servers ignore the new name, and so
  // have no limit.
  const takesNewName = /(^|\.)(openai|azure)\.com$/.test(new URL(baseUrl).hostname);
  const limitField = takesNewName ? "max_completion_tokens" : "max_tokens";
  return {
    model,
    messages: [{ role: "system", content: system }, ...chatMessages(messages)],
    tools: tools.length > 0 ? tools.map(chatTool) : undefined,
    tool_choice:
      forceTool === undefined ? undefined : { type: "function", function: { name: forceTool } },
    [limitField]: outputLimit(conversation, connection),
    temperature: settings.temperature ?? undefined,
    reasoning_effort: (settings.reasoning_effort as ReasoningEffort) ?? undefined,
    service_tier: serviceTier(connection),
    safety_identifier: safetyIdentifier(connection, isOpenAIHost(connection)),
  };
}

export function chatTool(tool: ToolSpec): ChatCompletionTool {
  return { type: "function", function: { ...tool, parameters: limitsInWords(tool.parameters) } };
}

function chatMessages(messages: readonly Message[]): ChatCompletionMessageParam[] {
  const sent: ChatCompletionMessageParam[] = [];
  for (const message of messages) {
    const last = sent.at(-1);
    if (message.role === "tool") {
      for (const { call, text } of message.answers) {
        sent.push({ role: "tool", tool_call_id: call.id, content: text });
      }
    } else if (message.role === "assistant") {
      if (isObject(message.native))
        sent.push({ ...message.native, role: "assistant" } as ChatCompletionAssistantMessageParam);
    } else if (last?.role === "user") {
      // Many chat templates fail on two user messages in a row.
      last.content += `\n\n${message.text}`;
    } else sent.push({ role: "user", content: message.text });
  }
  return sent;
}
