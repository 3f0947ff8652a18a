import type { Usage } from "../../config/rates.js";
import type { JsonObject } from "../../support/json.js";
import { type CallReader, sendableArguments, sendableName } from "../calls.js";
import { objectAt, objectsAt, textAt } from "../loose.js";
import type { Reply, Stop, ToolCall } from "../provider.js";
import { checkedUsage, tokens } from "../usage.js";

export function readResponse(body: JsonObject, readCall: CallReader): Reply | null {
  const isFinished = body.status === "completed" || body.status === "incomplete" || !body.status;
  if (!Array.isArray(body.output) || !isFinished || body.error) return null;
  const calls: ToolCall[] = [];
  const items = objectsAt(body.output).map((item): JsonObject => {
    if (item.type !== "function_call") return item;
    const call = readCall(item.call_id, item.name, item.arguments);
    calls.push(call);
    return {
      ...item,
      call_id: call.id,
      name: sendableName(call),
      arguments: sendableArguments(call),
    };
  });
  const messages = items.filter((item) => item.type === "message");
  const parts = messages.flatMap((item) => objectsAt(item.content));
  return {
    stop: stopOf(body, parts),
    text: parts.map((part) => textAt(part.text ?? part.refusal)).join("\n"),
    calls,
    native: sendable(items),
    usage: usageOf(objectAt(body.usage)),
    model: textAt(body.model) || null,
  };
}

function stopOf(body: JsonObject, parts: JsonObject[]): Stop {
  const { reason } = objectAt(body.incomplete_details);
  const hasRefusal = parts.some((part) => part.type === "refusal");
  if (reason === "content_filter" || hasRefusal) return "refused";
  return body.status === "incomplete" || reason ? "cut_off" : "done";
}

/**
 * The API rejects reasoning that nothing follows, and reasoning that is only the id of something it
 * never stored.
 */
function sendable(items: JsonObject[]): JsonObject[] {
  const isUnstoredReasoning = (item: JsonObject): boolean =>
    item.type === "reasoning" && !item.encrypted_content && objectsAt(item.content).length === 0;
  const turn = items.slice(0, items.findLastIndex((item) => item.type !== "reasoning") + 1);
  if (!turn.some(isUnstoredReasoning)) return turn;
  // An item's id refers to the reasoning before it, so it goes too.
  const withoutReasoning = turn.filter((item) => item.type !== "reasoning");
  return withoutReasoning.map(({ id: _, ...rest }) => rest);
}

function usageOf(usage: JsonObject): Usage | null {
  const details = objectAt(usage.input_tokens_details);
  const read = tokens(details.cached_tokens, 0);
  const written = tokens(details.cache_write_tokens, 0);
  return checkedUsage({
    fresh_input: tokens(usage.input_tokens) - read - written,
    cached_input: read,
    cache_write: written,
    output: tokens(usage.output_tokens),
    reasoning: tokens(objectAt(usage.output_tokens_details).reasoning_tokens),
  });
}
