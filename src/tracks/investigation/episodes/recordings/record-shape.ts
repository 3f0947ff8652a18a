import { isIP } from "node:net";
import type { LogEvent } from "../../../../logs/event.js";
import { isObject, type Json, type JsonObject } from "../../../../support/json.js";
import { shorten } from "../../../../support/text.js";
import { addressKey } from "../../tools/names.js";
import { loggedTime } from "../time.js";

export type RecordedEvent = Omit<LogEvent, "log_id">;

/** One kind of record that a recording may hold. Gives nothing for a record of another kind. */
export type RecordShape = (record: JsonObject) => RecordedEvent | undefined;

const longestValue = 400;
const longestMessage = 1200;

/** The value at a dotted path, whether the record is nested or has dots in its keys. */
export function valueAt(record: JsonObject, path: string): Json | undefined {
  if (Object.hasOwn(record, path)) return record[path];
  const dot = path.indexOf(".");
  const inner = dot < 0 ? undefined : record[path.slice(0, dot)];
  const holder = Array.isArray(inner) ? { ...inner } : inner;
  return isObject(holder) ? valueAt(holder, path.slice(dot + 1)) : undefined;
}

function firstOf(record: JsonObject, paths: string[], read: (text: string) => string | null): string | null {
  for (const path of paths) {
    const value = valueAt(record, path);
    const result = isBlank(value) || typeof value === "object" ? null : read(String(value).trim());
    if (result !== null) return result;
  }
  return null;
}

/** The first of the paths that holds text. */
export function textAt(record: JsonObject, ...paths: string[]): string | null {
  return firstOf(record, paths, (text) => text);
}

export function addressAt(record: JsonObject, ...paths: string[]): string | null {
  return firstOf(record, paths, (text) => (isIP(text) ? addressKey(text) : null));
}

export function timeAt(record: JsonObject, ...paths: string[]): string | null {
  return firstOf(record, paths, loggedTime);
}

/** Logs have several ways to say nothing. */
function isBlank(value: Json | undefined): boolean {
  return value === undefined || value === null || /^\s*(|-|\?|\(null\)|\(none\))\s*$/.test(String(value));
}

export function oneLine(text: string): string {
  return text.replace(/\s*[\r\n\t]\s*/g, " ").trim();
}

/** `Heading: key=value key=value`, with blanks left out and nested values under their own keys. */
export function messageFrom(heading: string, details: [string, Json | undefined][]): string {
  const listed = details.flatMap(([key, value]) => pairsOf(key, value)).join(" ");
  return shorten([oneLine(heading), listed].filter(Boolean).join(": "), longestMessage);
}

function pairsOf(key: string, value: Json | undefined): string[] {
  if (isObject(value)) return Object.entries(value).flatMap(([name, inner]) => pairsOf(name, inner));
  if (Array.isArray(value)) return value.flatMap((item) => pairsOf(key, item));
  return isBlank(value) ? [] : [`${key}=${shorten(oneLine(String(value)), longestValue)}`];
}

export function without(record: JsonObject, keys: ReadonlySet<string>): JsonObject {
  return Object.fromEntries(Object.entries(record).filter(([key]) => !keys.has(key)));
}
