import type { Database } from "../../../support/database.js";

/** The columns of `flows` that take few values. Each mix of them is a kind. */
const kindColumns = ["protocol", "tcp_flags", "sampling_rate", "capture", "label", "family"];

export const numberColumns = ["src_port", "dst_port", "bytes_in", "bytes_out", "pkts_in", "pkts_out", "duration_us"];

/**
 * Makes `coded` of `addresses` and a view like `flows`: the same rows, with numbers in place of all text. These take half the memory
 * and time to sort and group. `src` and `dst` are ids in `address_ids`, in the order of the text, and `kind` in `kinds`.
 */
export async function codeFlows(database: Database, flows: string): Promise<void> {
  const sameKind = kindColumns.map((column) => `flows.${column} IS NOT DISTINCT FROM kinds.${column}`).join(" AND ");
  await database.run(`
    -- Threads share a table out by row groups, so tables of few rows go where the groups are small.
    ATTACH ':memory:' AS small (ROW_GROUP_SIZE 20480);
    SET search_path = 'memory.main,small.main';
    CREATE TABLE small.address_ids AS SELECT (row_number() OVER ())::INTEGER AS id, address FROM (FROM addresses ORDER BY address);
    CREATE TABLE kinds AS SELECT (row_number() OVER ())::INTEGER AS kind, *
      FROM (SELECT DISTINCT ${kindColumns.join(", ")} FROM ${flows})`);
  await database.run(`CREATE TABLE coded AS
    SELECT start_us, coalesce(source.id, error('An address of flows is missing from addresses.')) AS src,
      coalesce(destination.id, error('An address of flows is missing from addresses.')) AS dst,
      ${numberColumns.join(", ")}, kind, origin
    FROM ${flows} AS flows LEFT JOIN address_ids AS source ON src_ip = source.address
      LEFT JOIN address_ids AS destination ON dst_ip = destination.address JOIN kinds ON ${sameKind}`);
}
