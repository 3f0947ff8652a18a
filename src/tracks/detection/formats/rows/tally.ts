import type { Database } from "../../../../support/database.js";
import type { Table } from "../../../../support/tables.js";
import type { FileRow } from "../tables.js";

/** What the table of rows holds of one part of a file. */
export interface Tally {
  part: number;
  first_row: number;
  kept: number;
  skipped: number;
  rejected: number;
  unlabelled: number;
  synthetic: number;
  /** Epoch seconds. */
  earliest: number | null;
  latest: number | null;
  /** Equal for files with the same flows. */
  checksum: string | null;
  /** Changes if a flow moves to another line, or its family or uid changes. */
  positions: string;
}

/** By the part's id. A part with no lines has none. */
export type Tallies = Map<number, Tally>;

export async function tallyRows(database: Database, rows: Table<FileRow>): Promise<Tallies> {
  const ifKept = "FILTER (status = 'kept')";
  const tallies = await database.rows<Tally>(`
    SELECT part, min(rowid) AS first_row,
      count(*) ${ifKept} AS kept,
      count(*) FILTER (status = 'skipped') AS skipped,
      count(*) FILTER (status = 'rejected') AS rejected,
      count(*) FILTER (status = 'kept' AND label = 'unlabelled') AS unlabelled,
      count(*) FILTER (synthetic) AS synthetic,
      min(start_us) ${ifKept} // 1000000 AS earliest,
      max(start_us) ${ifKept} // 1000000 AS latest,
      (sum(start_us + coalesce(src_port, 0) + coalesce(bytes_out, 0)) ${ifKept})::VARCHAR AS checksum,
      bit_xor(hash(rowid, start_us, src_ip, dst_ip, src_port, dst_port, bytes_out, family, uid))::VARCHAR AS positions
    FROM ${rows} GROUP BY part`);
  return new Map(tallies.map((tally) => [tally.part, tally]));
}
