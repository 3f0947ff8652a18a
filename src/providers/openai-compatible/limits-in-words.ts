import { isObject, type Json, type JsonObject } from "../../support/json.js";
import { textAt } from "../loose.js";

const units = new Map([
  ["maxLength", "characters"],
  ["maxItems", "items"],
]);

/**
 * Moves a schema's length limits into its descriptions. llama.cpp, and the servers built on it,
 * unroll each limit into a grammar, and fail every request when a limit, or the product of nested
 * ones, is near 2,000.
 */
export function limitsInWords(schema: JsonObject): JsonObject {
  const kept: JsonObject = {};
  const limits: string[] = [];
  for (const [key, value] of Object.entries(schema)) {
    const unit = units.get(key);
    if (unit && typeof value === "number") limits.push(`(at most ${value} ${unit})`);
    else kept[key] = inSubschemas(value);
  }
  if (limits.length === 0) return kept;
  const description = [textAt(kept.description), ...limits].join(" ").trim();
  return { ...kept, description };
}

function inSubschemas(value: Json): Json {
  if (Array.isArray(value)) return value.map(inSubschemas);
  return isObject(value) ? limitsInWords(value) : value;
}
