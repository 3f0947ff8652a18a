import type { StopReason } from "@anthropic-ai/sdk/resources/messages";
import type { Usage } from "../../config/rates.js";
import type { JsonObject } from "../../support/json.js";
import { type CallReader, sendableInput, sendableName } from "../calls.js";
import { objectAt, objectsAt, textAt } from "../loose.js";
import type { Reply, Stop, ToolCall } from "../provider.js";
import { checkedUsage, tokens } from "../usage.js";

const stops = new Map<StopReason, Stop>([
  ["max_tokens", "cut_off"],
  ["model_context_window_exceeded", "cut_off"],
  ["pause_turn", "paused"],
  ["refusal", "refused"],
  ["schema_enforcement_failed", "malformed"],
]);

export function readMessage(body: JsonObject, readCall: CallReader): Reply | null {
  if (!Array.isArray(body.content)) return null;
  const calls: ToolCall[] = [];
  const blocks = objectsAt(body.content).map((block): JsonObject => {
    if (block.type !== "tool_use") return block;
    const call = readCall(block.id, block.name, block.input);
    calls.push(call);
    return { ...block, id: call.id, name: sendableName(call), input: sendableInput(call) };
  });
  const texts = blocks.filter((block) => block.type === "text").map((block) => textAt(block.text));
  return {
    stop: stops.get(body.stop_reason as StopReason) ?? "done",
    text: texts.join("\n") || textAt(objectAt(body.stop_details).explanation),
    calls,
    native: sendable(blocks),
    usage: usageOf(objectAt(body.usage)),
    model: textAt(body.model) || null,
  };
}

/** The API writes blank text, and turns that end in thinking, but rejects both in a request. */
function sendable(blocks: JsonObject[]): JsonObject[] {
  const kept = blocks.filter((block) => block.type !== "text" || textAt(block.text).trim() !== "");
  const lastWithoutThinking = kept.findLastIndex((block) => !isThinking(block));
  return kept.slice(0, lastWithoutThinking + 1);
}

function isThinking(block: JsonObject): boolean {
  return textAt(block.type).endsWith("thinking");
}

function usageOf(usage: JsonObject): Usage | null {
  return checkedUsage({
    fresh_input: tokens(usage.input_tokens),
    cached_input: tokens(usage.cache_read_input_tokens, 0),
    cache_write: tokens(usage.cache_creation_input_tokens, 0),
    output: tokens(usage.output_tokens),
    reasoning: tokens(objectAt(usage.output_tokens_details).thinking_tokens),
  });
}
