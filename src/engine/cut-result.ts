import type { JsonObject } from "../support/json.js";
import { isTable, type Table, tablesIn } from "./table.js";

const notice = "Cut short, to leave enough money for your answer.";

/** The size of a result inside a request, where it is a JSON string within JSON. */
export function sentBytes(result: JsonObject): number {
  return Buffer.byteLength(JSON.stringify(JSON.stringify(result)));
}

/** The result itself if it fits; else with as many of its rows as do, and a notice. */
export function cutToFit(result: JsonObject, maxBytes: number): JsonObject {
  if (!Number.isFinite(maxBytes) || sentBytes(result) <= maxBytes) return result;
  let fits = 0;
  let tooMany = Math.max(0, ...tablesIn(result).map((table) => table.rows.length));
  while (tooMany - fits > 1) {
    const rows = Math.floor((fits + tooMany) / 2);
    if (sentBytes(withRows(result, rows)) <= maxBytes) fits = rows;
    else tooMany = rows;
  }
  return fits > 0 ? withRows(result, fits) : { truncated: notice };
}

function withRows(result: JsonObject, count: number): JsonObject {
  const cut = (table: Table): Table => ({ ...table, rows: table.rows.slice(0, count) });
  const entries = Object.entries(isTable(result) ? cut(result) : result);
  return {
    ...Object.fromEntries(
      entries.map(([key, value]) => [key, isTable(value) ? cut(value) : value]),
    ),
    truncated: notice,
  };
}
