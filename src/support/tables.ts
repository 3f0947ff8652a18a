import type { Database, Parameters } from "./database.js";

declare const rowType: unique symbol;

/**
 * The name of a DuckDB table or view, with the type of its rows. Code that needs a table takes one
 * of these, so the compiler shows which step made it and what it holds.
 */
export type Table<Row> = string & { readonly [rowType]: Row };

export async function createTable<Row>(
  database: Database,
  name: string,
  query: string,
  parameters?: Parameters,
): Promise<Table<Row>> {
  await database.run(`CREATE TABLE ${name} AS ${query}`, parameters);
  return name as Table<Row>;
}

export async function createView<Row>(
  database: Database,
  name: string,
  query: string,
): Promise<Table<Row>> {
  await database.run(`CREATE VIEW ${name} AS ${query}`);
  return name as Table<Row>;
}

/** The SQL type of each column. */
export type ColumnTypes<Row> = Record<keyof Row, string>;

/** A table of rows that JavaScript holds. */
export function tableOfRows<Row>(
  database: Database,
  name: string,
  types: ColumnTypes<Row>,
  rows: readonly Row[],
): Promise<Table<Row>> {
  const query = `SELECT unnest(from_json($rows, '[${JSON.stringify(types)}]'), recursive := true)`;
  return createTable(database, name, query, { rows: JSON.stringify(rows) });
}

/** Frees their memory. */
export async function dropTables(database: Database, ...tables: Table<unknown>[]): Promise<void> {
  for (const table of tables) await database.run(`DROP TABLE ${table}`);
}
