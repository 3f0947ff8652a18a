import type { Database } from "../../../support/database.js";
import { createTable, type Table } from "../../../support/tables.js";
import { IndexTables } from "../corpus/index-tables.js";
import { indexFiles } from "../corpus/layout.js";
import { createLabelType } from "../formats/sql/flow-query.js";
import { type FlowRow, type FlowTables, originOf, type PathRow } from "../formats/tables.js";
import { originsFile, truthFiles } from "./layout.js";

/**
 * Makes of an index what reading its files would, so that it can be written anew. A capture's key is its id.
 * Each flow keeps its `flow_id`.
 */
export async function reopenFlows(database: Database, indexPath: string): Promise<FlowTables> {
  const index = new IndexTables(database, indexPath);
  const origins = index.file(originsFile);
  const [paths, flows] = ["stored_paths" as Table<PathRow>, "stored_flows" as Table<FlowRow>];
  await index.read(`${createLabelType};
    CREATE TABLE ${paths} AS SELECT (row_number() OVER (ORDER BY path))::INTEGER AS part, path
      FROM (SELECT DISTINCT file AS path FROM ${origins} WHERE file IS NOT NULL);
    CREATE TABLE ${flows} AS SELECT flow_id, capture_id AS capture, src_ip, dst_ip,
      round(ts_start * 1e6)::BIGINT AS start_us, round(flow_duration_ms * 1e3)::BIGINT AS duration_us,
      protocol, src_port::USMALLINT AS src_port, dst_port::USMALLINT AS dst_port,
      bytes_in, bytes_out, pkts_in, pkts_out, tcp_flags, sampling_rate, label::flow_label AS label, family, uid,
      coalesce(-injected_attack, ${originOf("part", "line")}) AS origin
    FROM ${index.file(indexFiles.flows)} AS visible
      JOIN ${index.file(truthFiles.labels)} AS labels USING (flow_id)
      JOIN ${origins} AS origins USING (flow_id)
      LEFT JOIN ${paths} ON origins.file = path`);
  const addresses = `SELECT src_ip AS address FROM ${flows} UNION SELECT dst_ip FROM ${flows}`;
  return { flows, paths, addresses: await createTable(database, "addresses", addresses) };
}
