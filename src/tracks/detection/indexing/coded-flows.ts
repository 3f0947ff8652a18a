import type { Database } from "../../../support/database.js";
import { createTable, type Table } from "../../../support/tables.js";
import type { FlowRow, FlowTables, PathRow } from "../formats/tables.js";

const kindColumns = [
  "protocol",
  "tcp_flags",
  "sampling_rate",
  "capture",
  "label",
  "family",
] as const;

export const numberColumns = [
  "src_port",
  "dst_port",
  "bytes_in",
  "bytes_out",
  "pkts_in",
  "pkts_out",
  "duration_us",
] as const;

/** One mix of the columns that take few values. */
export type Kind = Pick<FlowRow, (typeof kindColumns)[number]> & { kind: number };

/** Ids follow the order of the text. */
export interface AddressId {
  id: number;
  address: string;
}

/** A flow with numbers in place of all text. `src` and `dst` are ids of addresses. */
export type CodedFlow = Pick<FlowRow, (typeof numberColumns)[number] | "start_us" | "origin"> & {
  src: number;
  dst: number;
  kind: number;
};

export interface CodedFlows {
  flows: Table<CodedFlow>;
  kinds: Table<Kind>;
  addresses: Table<AddressId>;
  paths: Table<PathRow>;
  uids: Table<Pick<FlowRow, "origin" | "uid">>;
}

/**
 * Codes flows as numbers, which take half the memory and time to sort and group. Nothing that it
 * returns depends on `flows`, so those can be dropped.
 */
export async function codeFlows(
  database: Database,
  { flows, addresses, paths }: FlowTables,
): Promise<CodedFlows> {
  // Threads share a table out by row groups, so tables of few rows go where the groups are small.
  await database.run("ATTACH ':memory:' AS small (ROW_GROUP_SIZE 20480)");
  const nextId = "(row_number() OVER ())::INTEGER";
  const ids = await createTable<AddressId>(
    database,
    "small.address_ids",
    `SELECT ${nextId} AS id, address FROM (FROM ${addresses} ORDER BY address)`,
  );
  const kinds = await createTable<Kind>(
    database,
    "kinds",
    `SELECT ${nextId} AS kind, * FROM (SELECT DISTINCT ${kindColumns.join(", ")} FROM ${flows})`,
  );

  const idOf = (end: string): string =>
    `coalesce(${end}.id, error('An address of a flow is not listed.'))`;
  const sameKind = kindColumns.map(
    (column) => `flows.${column} IS NOT DISTINCT FROM kinds.${column}`,
  );
  const coded = `SELECT start_us, ${idOf("source")} AS src, ${idOf("destination")} AS dst,
      ${numberColumns.join(", ")}, kind, origin
    FROM ${flows} AS flows
      LEFT JOIN ${ids} AS source ON src_ip = source.address
      LEFT JOIN ${ids} AS destination ON dst_ip = destination.address
      JOIN ${kinds} AS kinds ON ${sameKind.join(" AND ")}`;
  return {
    flows: await createTable(database, "coded", coded),
    uids: await createTable(
      database,
      "uids",
      `SELECT origin, uid FROM ${flows} WHERE uid IS NOT NULL`,
    ),
    kinds,
    addresses: ids,
    paths,
  };
}
