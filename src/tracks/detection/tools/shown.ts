import type { AnsweredCall } from "../../../engine/journal/events.js";
import { columnOf, tablesIn } from "../../../engine/table.js";
import type { Json, JsonObject } from "../../../support/json.js";

/** What an attempt has seen, and so may name in its answer. */
export interface Shown {
  flowIds: Set<Json>;
  destinations: Set<Json>;
  services: Set<Json>;
}

const keys = {
  flow_id: "flowIds",
  dst_ip: "destinations",
  service: "services",
  services: "services",
} as const;

/** Read from the results as they were sent, so that rows cut to fit the cost cap don't count. */
export function shownBy(brief: JsonObject, calls: readonly AnsweredCall[]): Shown {
  const shown: Shown = { flowIds: new Set(), destinations: new Set(), services: new Set() };
  const results = calls.filter((call) => call.status === "ok").map((call) => call.result);
  // Of a brief, only a list of flows counts: not the addresses that name the unit.
  const tables = [brief, ...results].flatMap(tablesIn);
  for (const [key, kind] of Object.entries(keys)) {
    const inColumns = tables.flatMap((table) => columnOf(table, key));
    const inFields = results.map((result) => result[key] ?? []);
    for (const value of [...inColumns, ...inFields].flat()) shown[kind].add(value);
  }
  return shown;
}
