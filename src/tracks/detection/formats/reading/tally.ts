import type { Database } from "../../../../support/database.js";

/** What `file_rows` holds of one file. */
export interface Tally {
  file: number;
  first_row: number;
  kept: number;
  skipped: number;
  rejected: number;
  unlabelled: number;
  synthetic: number;
  /** Epoch seconds. */
  earliest: number | null;
  /** Equal for files with the same flows. */
  checksum: string | null;
  /** Changes if a flow moves to another line, or its family or uid changes. */
  layout: string;
}

export async function tallyRows(database: Database): Promise<Map<number, Tally>> {
  const tallies = await database.rows<Tally>(`
    SELECT file, min(rowid) AS first_row, count(*) FILTER (fate = 'kept') AS kept,
      count(*) FILTER (fate = 'skipped') AS skipped, count(*) FILTER (fate = 'rejected') AS rejected,
      count(*) FILTER (fate = 'kept' AND label = 'unlabelled') AS unlabelled, count(*) FILTER (synthetic) AS synthetic,
      min(start_us) FILTER (fate = 'kept') // 1000000 AS earliest,
      (sum(start_us + coalesce(src_port, 0) + coalesce(bytes_out, 0)) FILTER (fate = 'kept'))::VARCHAR AS checksum,
      bit_xor(hash(rowid, start_us, src_ip, dst_ip, src_port, dst_port, bytes_out, family, uid))::VARCHAR AS layout
    FROM file_rows GROUP BY file`);
  return new Map(tallies.map((tally) => [tally.file, tally]));
}
