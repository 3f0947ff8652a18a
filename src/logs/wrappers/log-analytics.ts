import { isObject, type Json, type JsonObject } from "../../support/json.js";
import { objectIn } from "../records/values.js";
import type { Enclosed, Envelope } from "./wrapper.js";

/** The answer of Log Analytics' query API. */
export const logAnalyticsTables: Envelope = ({ tables }) => {
  if (!Array.isArray(tables) || tables.length === 0) return undefined;
  if (!tables.every((table) => isObject(table) && Array.isArray(table.rows))) return undefined;
  return (tables as JsonObject[]).flatMap(({ columns, rows }) => {
    const names = (Array.isArray(columns) ? columns : []).map((column) =>
      String(isObject(column) ? column.name : column),
    );
    return (rows as Json[])
      .filter(Array.isArray)
      .map((row) => rowOf(names.map((name, i) => [name, row[i] ?? null])));
  });
};

/** A row of the portal's CSV, which adds the zone to the names of time columns. */
export const logAnalyticsRow: Envelope = (row) =>
  row["TimeGenerated [UTC]"] === undefined ? undefined : [rowOf(Object.entries(row))];

/** Columns of the type `dynamic` come as JSON in text. */
function rowOf(cells: [string, Json][]): Enclosed {
  const entries = cells.map(([name, cell]) => [
    name.replace(/ \[UTC\]$/, ""),
    typeof cell === "string" ? (objectIn(cell) ?? cell) : cell,
  ]);
  return { content: Object.fromEntries(entries) };
}
