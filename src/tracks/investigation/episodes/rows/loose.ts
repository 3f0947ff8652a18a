import { loggedTime } from "../../../../logs/time.js";
import { messageOf, UserError } from "../../../../support/errors.js";
import { isObject, type Json, type JsonObject } from "../../../../support/json.js";

// Rows come from Parquet, pandas and other benchmarks. These bring a value nearer to its schema and leave alone what
// they don't recognise, so that the schema is still what refuses it.

export type Loose = Json | undefined;

/** Where a row is, and how to speak of what it loses on the way in. */
export interface RowContext {
  where: string;
  warn(message: string): void;
}

export function faultAt({ where }: RowContext, key: string, cause: string): UserError {
  return new UserError(`${where}: ${key}: ${cause}.`);
}

/** A nested value, whether it is native or a JSON string. */
export function nested(value: Loose, key: string, context: RowContext): Loose {
  if (typeof value !== "string" || !/^\s*([[{]|null\s*$)/.test(value)) return value ?? undefined;
  try {
    return (JSON.parse(value) as Json) ?? undefined;
  } catch (error) {
    throw faultAt(context, key, `not valid JSON (${messageOf(error)})`);
  }
}

/** Parquet gives null for every key that some other row has. */
export function withoutNulls(record: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== null));
}

export function asText(value: Loose): Loose {
  return typeof value === "number" ? String(value) : value;
}

/** One name, or several with commas between them, as a list. */
export function asList(value: Loose): Loose {
  return typeof value === "string" ? value.split(/\s*,\s*/).filter(Boolean) : value;
}

export function eachOf(list: Loose, change: (item: Json, index: number) => unknown): unknown {
  return Array.isArray(list) ? list.map(change) : list;
}

/** The value under the first of the keys that the record has; anything but a record stands for itself. */
export function firstKey(record: Loose, keys: readonly string[]): Loose {
  if (!isObject(record)) return record;
  return keys.map((key) => record[key]).find((value) => value !== undefined && value !== null);
}

export function timeIn(value: Loose, key: string, context: RowContext): string | null {
  if (value === undefined || value === null || value === "") return null;
  const time = loggedTime(value);
  if (time === null)
    throw faultAt(context, key, "give an ISO 8601 time, such as 2025-03-04T09:30:00Z");
  return time;
}
