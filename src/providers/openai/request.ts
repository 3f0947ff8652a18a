import type {
  ResponseCreateParamsNonStreaming,
  ResponseInputItem,
} from "openai/resources/responses/responses";
import type { ReasoningEffort } from "openai/resources/shared";
import { hashOf } from "../../support/hash.js";
import type { Connection } from "../connection.js";
import { objectsAt } from "../loose.js";
import { outputLimit } from "../output-limit.js";
import type { Conversation, Message } from "../provider.js";
import { hasDatedApiVersion, safetyIdentifier, serviceTier } from "./account-fields.js";

/** These reject a request for encrypted reasoning. */
const neverReasons = /^(ft:)?(gpt-[34]|chatgpt-)|^gpt-5-chat/;

export function responsesRequest(
  conversation: Conversation,
  connection: Connection,
): ResponseCreateParamsNonStreaming {
  const { system, tools, messages, forceTool } = conversation;
  const { model, settings } = connection;
  const effort = settings.reasoning_effort as ReasoningEffort;
  return {
    model: settings.deployment ?? model,
    instructions: system,
    input: messages.flatMap(itemsOf),
    tools: tools.map((tool) => ({ type: "function", ...tool, strict: false })),
    tool_choice: forceTool === undefined ? undefined : { type: "function", name: forceTool },
    max_output_tokens: outputLimit(conversation, connection),
    temperature: settings.temperature ?? undefined,
    reasoning: effort ? { effort } : undefined,
    service_tier: serviceTier(connection),
    safety_identifier: safetyIdentifier(connection, !hasDatedApiVersion(connection)),
    store: false,
    include: neverReasons.test(model) ? undefined : ["reasoning.encrypted_content"],
    // Routes every turn of a conversation to the machine that cached the turn before.
    prompt_cache_key: hashOf([system, messages[0]]),
  };
}

function itemsOf(message: Message): ResponseInputItem[] {
  if (message.role === "user") return [{ role: "user", content: message.text }];
  if (message.role === "assistant") {
    return objectsAt(message.native) as unknown as ResponseInputItem[];
  }
  return message.answers.map(({ call, text }) => ({
    type: "function_call_output",
    call_id: call.id,
    output: text,
  }));
}
