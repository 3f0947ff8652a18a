import type { FinishReason } from "@google/genai";
import type { Usage } from "../../config/rates.js";
import { isObject, type JsonObject } from "../../support/json.js";
import { type CallReader, sendableInput, sendableName } from "../calls.js";
import { objectAt, objectsAt, textAt } from "../loose.js";
import type { Reply, Stop, ToolCall } from "../provider.js";
import { checkedUsage, tokens } from "../usage.js";

const stops = new Map<`${FinishReason}`, Stop>([
  ["MAX_TOKENS", "cut_off"],
  ["CONTINUATION", "cut_off"],
  ["SAFETY", "refused"],
  ["PROHIBITED_CONTENT", "refused"],
  ["BLOCKLIST", "refused"],
  ["SPII", "refused"],
  ["RECITATION", "refused"],
  ["MALFORMED_FUNCTION_CALL", "malformed"],
  ["UNEXPECTED_TOOL_CALL", "malformed"],
  ["TOO_MANY_TOOL_CALLS", "malformed"],
]);

export function readContent(body: JsonObject, readCall: CallReader): Reply | null {
  const [candidate] = objectsAt(body.candidates);
  const { blockReason } = objectAt(body.promptFeedback);
  if (body.error || !(candidate || blockReason || body.usageMetadata)) return null;
  const calls: ToolCall[] = [];
  const parts = objectsAt(objectAt(candidate?.content).parts).map((part): JsonObject => {
    if (!isObject(part.functionCall)) return part;
    const { id, name, args } = part.functionCall;
    const call = readCall(id, name, args);
    calls.push(call);
    const functionCall = { name: sendableName(call), args: sendableInput(call) };
    return { ...part, functionCall: id ? { id: call.id, ...functionCall } : functionCall };
  });
  const text = parts.map((part) => (part.thought ? "" : textAt(part.text))).join("");
  return {
    stop: blockReason ? "refused" : (stops.get(candidate?.finishReason as FinishReason) ?? "done"),
    text,
    calls,
    // The API rejects a part with nothing in it.
    native: parts.filter(({ thought: _, ...content }) => Object.values(content).some(Boolean)),
    usage: usageOf(objectAt(body.usageMetadata), text !== "" || calls.length > 0),
    model: textAt(body.modelVersion) || null,
  };
}

function usageOf(usage: JsonObject, hasOutput: boolean): Usage | null {
  const read = tokens(usage.cachedContentTokenCount, 0);
  const fresh = tokens(usage.promptTokenCount) - read;
  // Gemini leaves out counts of zero, so a missing one is unknown only when there is output to
  // count.
  const written = tokens(usage.candidatesTokenCount, hasOutput ? Number.NaN : 0);
  return checkedUsage({
    fresh_input: fresh < 0 ? fresh : fresh + tokens(usage.toolUsePromptTokenCount, 0),
    cached_input: read,
    cache_write: 0,
    output: written + tokens(usage.thoughtsTokenCount, 0),
    reasoning: tokens(usage.thoughtsTokenCount),
  });
}
