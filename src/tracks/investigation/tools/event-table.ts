import { columnOf, type Table, tableOf, tablesIn } from "../../../engine/table.js";
import type { LogEvent } from "../../../logs/event.js";
import { unique } from "../../../support/collections.js";
import { isObject, type Json, type JsonObject } from "../../../support/json.js";
import { shorten } from "../../../support/text.js";

// Whoever writes to a log chooses its length, and the contestant pays for it.
const longestName = 200;
const longestListedMessage = 600;
const longestRecordPart = 8000;

type Place = { total: number; offset: number };

/** One line an event. Messages name the addresses that matter, so those get no columns. */
export function eventTable(events: readonly LogEvent[], place: Place): Table {
  const cells = {
    ...leadingCells,
    message: (event: LogEvent) => shorten(event.message, longestListedMessage),
  };
  return tableOf(events, cells, place, ["log_id", "message"]);
}

/** Events with all their keys. */
export function recordTable(events: readonly LogEvent[], place: Place): Table {
  const cells = {
    ...leadingCells,
    src_ip: (event: LogEvent) => shortName(event.src_ip),
    dst_ip: (event: LogEvent) => shortName(event.dst_ip),
    message: (event: LogEvent) => shorten(event.message, longestRecordPart),
    fields: (event: LogEvent) => bounded(event.fields as JsonObject),
  };
  return tableOf(events, cells, place, Object.keys(cells));
}

/** The events that a tool's result showed, given the result as it was sent: rows that were cut off don't count. */
export function shownLogIds(result: JsonObject): string[] {
  return shownIds(result, "log_id");
}

export function shownIds(result: JsonObject, column: "log_id" | "ticket_id"): string[] {
  const ids = tablesIn(result).flatMap((table) => columnOf(table, column));
  return unique(ids.filter((id) => typeof id === "string"));
}

/** Cuts the longest texts of a value, and at last its longest lists, until it fits. */
export function bounded<Value extends Json>(value: Value): Value {
  let result: Json = value;
  for (
    let size = longestRecordPart / 2;
    size >= 1 && JSON.stringify(result).length > longestRecordPart;
    size >>= 1
  ) {
    result = cut(value, size);
  }
  return result as Value;
}

function cut(value: Json, size: number): Json {
  if (typeof value === "string") return shorten(value, Math.max(size, 60));
  if (Array.isArray(value)) {
    return [
      ...value.slice(0, size).map((item) => cut(item, size)),
      ...(value.length > size ? ["…"] : []),
    ];
  }
  if (!isObject(value)) return value;
  const entries = Object.entries(value);
  const kept = entries
    .slice(0, size)
    .map(([key, inner]) => [shorten(key, longestName), cut(inner, size)]);
  return Object.fromEntries(entries.length > size ? [...kept, ["…", null]] : kept);
}

export function shortName(name: string | null): string | null {
  return name === null ? null : shorten(name, longestName);
}

const leadingCells = {
  log_id: (event: LogEvent) => event.log_id,
  timestamp: (event: LogEvent) => event.timestamp,
  source: (event: LogEvent) => shortName(event.source),
  host: (event: LogEvent) => shortName(event.host),
  user: (event: LogEvent) => shortName(event.user),
};
