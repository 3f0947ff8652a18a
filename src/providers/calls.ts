import { isObject, type Json, type JsonObject } from "../support/json.js";
import { parseJson, textAt } from "./loose.js";
import type { ToolCall } from "./provider.js";

/** Reads one call of a reply, and gives it an id that no other call in the conversation has. */
export type CallReader = (
  id: Json | undefined,
  name: Json | undefined,
  args: Json | undefined,
) => ToolCall;

export function callReader(request: JsonObject): CallReader {
  const requestText = JSON.stringify(request);
  const usedIds = new Set<string>();
  const isInHistory = (id: string): boolean => requestText.includes(`id":${JSON.stringify(id)}`);
  const isUsable = (id: string): boolean =>
    id.trim() !== "" && !usedIds.has(id) && !isInHistory(id);
  return (proposed, name, args) => {
    let id = textAt(proposed);
    // Nine letters and digits: Mistral's chat templates take no other form.
    for (let serial = 1; !isUsable(id); serial++) id = `call${String(serial).padStart(5, "0")}`;
    usedIds.add(id);
    const written = typeof args === "string" ? args : JSON.stringify(args ?? {});
    return { id, name: textAt(name), arguments: written.trim() === "" ? "{}" : written };
  };
}

// Servers check the calls in the history too, so a broken one sent back as it came would fail every
// later request.

export function sendableName({ name }: ToolCall): string {
  return name.replace(/[^\w-]/g, "_").slice(0, 64) || "unnamed";
}

export function sendableArguments(call: ToolCall): string {
  return isObject(parseJson(call.arguments)) ? call.arguments : "{}";
}

export function sendableInput(call: ToolCall): JsonObject {
  return JSON.parse(sendableArguments(call)) as JsonObject;
}
