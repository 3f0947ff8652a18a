import type { Usage } from "../../config/rates.js";
import { isObject, type JsonObject } from "../../support/json.js";
import { type CallReader, sendableArguments, sendableName } from "../calls.js";
import { objectAt, objectsAt, textAt } from "../loose.js";
import type { Reply, Stop, ToolCall } from "../provider.js";
import { checkedUsage, tokens } from "../usage.js";

const stops = new Map<unknown, Stop>([
  ["length", "cut_off"],
  ["model_length", "cut_off"],
  ["content_filter", "refused"],
  ["refusal", "refused"],
  ["malformed_function_call", "malformed"],
]);

export function readCompletion(body: JsonObject, readCall: CallReader): Reply | null {
  const [choice] = objectsAt(body.choices);
  if (!choice || isObject(body.error)) return null;
  if (choice.error || choice.finish_reason === "error") return null;
  if (!isObject(choice.message) && !choice.finish_reason) return null;
  const message = objectAt(choice.message);
  const calls: ToolCall[] = [];
  const sentCalls = objectsAt(message.tool_calls).map((item): JsonObject => {
    const written = objectAt(item.function);
    const call = readCall(item.id, written.name, written.arguments);
    calls.push(call);
    const sendable = { name: sendableName(call), arguments: sendableArguments(call) };
    return { ...item, id: call.id, type: "function", function: sendable };
  });
  const refusal = textAt(message.refusal);
  const parts = objectsAt(message.content).map((part) => textAt(part.text));
  const text = textAt(message.content) || parts.join("");
  // Several servers reject an assistant message with neither text nor calls.
  const isEmpty = text.trim() === "" && calls.length === 0;
  return {
    stop: refusal ? "refused" : (stops.get(choice.finish_reason) ?? "done"),
    text: text || refusal,
    calls,
    native: isEmpty ? null : withoutEmptyFields({ ...message, tool_calls: sentCalls }),
    usage: usageOf(objectAt(body.usage)),
    model: textAt(body.model) || null,
  };
}

/**
 * Keeps reasoning, under whichever name, and drops the empty fields that servers send but reject in
 * a request.
 */
function withoutEmptyFields(message: JsonObject): JsonObject {
  const fields = Object.entries(message).filter(([, value]) =>
    Array.isArray(value) ? value.length > 0 : value !== null,
  );
  return { role: "assistant", content: null, ...Object.fromEntries(fields) };
}

function usageOf(usage: JsonObject): Usage | null {
  const details = objectAt(usage.prompt_tokens_details);
  const prompt = tokens(usage.prompt_tokens);
  const read = tokens(details.cached_tokens ?? usage.prompt_cache_hit_tokens, 0);
  const written = tokens(details.cache_write_tokens, 0);
  // Some servers leave reasoning out of completion_tokens, but bill it and count it in the total.
  const beyondPrompt = tokens(usage.total_tokens, 0) - prompt;
  const completion = tokens(usage.completion_tokens, beyondPrompt);
  return checkedUsage({
    fresh_input: prompt - read - written,
    cached_input: read,
    cache_write: written,
    output: Math.max(completion, beyondPrompt),
    reasoning: tokens(
      objectAt(usage.completion_tokens_details).reasoning_tokens,
      beyondPrompt > completion ? beyondPrompt - completion : Number.NaN,
    ),
  });
}
