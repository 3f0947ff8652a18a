import { type Database, sqlText } from "../../../../support/database.js";
import { createTable, createView, type Table } from "../../../../support/tables.js";
import type { FlowFormat } from "../format.js";
import { partOfOrigin, type ReadFlowRow } from "../tables.js";

/** Flows after some rows have become part of another row's flow. */
export interface JoinedFlows {
  flows: Table<ReadFlowRow>;
  /** How many rows went that way, by the id of their part. */
  joined: Map<number, number>;
}

export function isOfFormat(formats: readonly FlowFormat[]): string {
  return `format IN (${formats.map((format) => sqlText(format.name)).join(", ")})`;
}

export async function countByPart(
  database: Database,
  rows: Table<{ origin: number }>,
): Promise<Map<number, number>> {
  const counts = await database.rows<{ part: number; rows: number }>(
    `SELECT ${partOfOrigin("origin")} AS part, count(*) AS rows FROM ${rows} GROUP BY ALL`,
  );
  return new Map(counts.map(({ part, rows }) => [part, rows]));
}

/**
 * Keeps one row of each connection, for formats that may write a connection more than once. Two
 * final records are the same connection only if they also start in the same second, since
 * anonymisers reuse ids.
 */
export async function dropRepeats(
  database: Database,
  flows: Table<ReadFlowRow>,
  formats: readonly FlowFormat[],
): Promise<JoinedFlows> {
  if (formats.length === 0) return { flows, joined: new Map() };
  const candidates = `${flows} WHERE uid IS NOT NULL AND ${isOfFormat(formats)}`;
  const connection = "capture, format, uid, src_ip, dst_ip, src_port, dst_port";
  const bestFirst = `is_snapshot, duration_us DESC NULLS LAST, bytes_out DESC NULLS LAST, bytes_in DESC NULLS LAST,
    start_us, pkts_out, pkts_in, tcp_flags, label = 'unlabelled', label DESC, origin`;
  // Sorting is slow, so only the rows whose uid comes twice are sorted.
  const repeats = await createTable<{ origin: number }>(
    database,
    "repeats",
    `SELECT origin FROM ${candidates}
      AND hash(uid) IN (SELECT hash(uid) FROM ${candidates} GROUP BY ALL HAVING count(*) > 1)
    QUALIFY (is_snapshot AND row_number() OVER (PARTITION BY ${connection} ORDER BY ${bestFirst}) > 1)
      OR row_number() OVER (PARTITION BY ${connection}, start_us // 1000000 ORDER BY ${bestFirst}) > 1`,
  );
  const joined = await countByPart(database, repeats);
  if (joined.size === 0) return { flows, joined };
  return {
    flows: await createView(
      database,
      "single_flows",
      `FROM ${flows} ANTI JOIN ${repeats} USING (origin)`,
    ),
    joined,
  };
}
