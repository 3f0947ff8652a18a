import { z } from "zod";
import { isObject, type Json, type JsonObject } from "../support/json.js";

/** A list as tools give it. Rows are arrays, because keys on every row would be most of the bill. */
export type Table = {
  columns: string[];
  rows: Json[][];
  total: number;
  offset: number;
  /** Columns in which all rows agree, given once. */
  shared?: JsonObject;
};

export interface Page {
  limit: number;
  offset: number;
}

/** The `limit` and `offset` arguments of a list. */
export function pageArguments(
  usual: number,
  largest: number,
): { [Key in keyof Page]: z.ZodDefault<z.ZodNumber> } {
  return {
    limit: z.number().int().min(1).max(largest).default(usual),
    offset: z.number().int().min(0).default(0),
  };
}

export function pageOf<Item>(items: readonly Item[], { limit, offset }: Page): Item[] {
  return items.slice(offset, offset + limit);
}

/** Makes a table of one page of items. The columns named in `always` stay in the rows even if all rows agree. */
export function tableOf<Item>(
  items: readonly Item[],
  cells: Record<string, (item: Item) => Json>,
  place: { total: number; offset: number },
  always: readonly string[] = [],
): Table {
  const shared: JsonObject = {};
  const columns: string[] = [];
  const rows: Json[][] = items.map(() => []);
  for (const [name, cell] of Object.entries(cells)) {
    const values = items.map(cell);
    const [first = null] = values;
    if (
      values.length > 1 &&
      !always.includes(name) &&
      values.every((value) => isSame(value, first))
    ) {
      shared[name] = first;
    } else {
      columns.push(name);
      for (let i = 0; i < rows.length; i++) rows[i]?.push(values[i] ?? null);
    }
  }
  return {
    ...(Object.keys(shared).length > 0 && { shared }),
    columns,
    rows,
    total: place.total,
    offset: place.offset,
  };
}

function isSame(a: Json, b: Json): boolean {
  return a === b || (typeof a === "object" && JSON.stringify(a) === JSON.stringify(b));
}

export function isTable(value: unknown): value is Table {
  return isObject(value) && Array.isArray(value.columns) && Array.isArray(value.rows);
}

/** The result itself, if it is a table, and the tables one key down. */
export function tablesIn(result: JsonObject): Table[] {
  return [result, ...Object.values(result)].filter(isTable);
}

/** A table's rows as objects, shared values included. */
export function recordsOf<Row = JsonObject>(table: Table): Row[] {
  return table.rows.map((row) => {
    const record: JsonObject = { ...table.shared };
    table.columns.forEach((column, i) => {
      record[column] = row[i] ?? null;
    });
    return record as Row;
  });
}

/** The values that a table shows under one column. */
export function columnOf(table: Table, column: string): Json[] {
  const index = table.columns.indexOf(column);
  if (index >= 0) return table.rows.map((row) => row[index] ?? null);
  const shared = table.shared?.[column];
  return shared === undefined ? [] : [shared];
}
