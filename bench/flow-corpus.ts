import { join } from "node:path";
import { parquetSource, sqlText, withDatabase } from "../src/support/database.js";
import { indexFiles } from "../src/tracks/detection/corpus/layout.js";
import { truthFiles } from "../src/tracks/detection/truth/layout.js";

const week = 7 * 86_400;

/**
 * Writes the flows and labels of the index in the folder `index` as one canonical Parquet file, `copies` times over.
 * Each copy is a week later than the last and in captures of its own, so ten copies have ten times the flows and units.
 */
export async function writeFlowCorpus(index: string, path: string, copies: number): Promise<void> {
  await withDatabase(async (database) => {
    await database.run(`COPY (
      SELECT flows.* EXCLUDE (flow_id, capture_id) REPLACE (ts_start + copy * ${week} AS ts_start),
        capture_id || '-' || copy AS capture, label AS "Label"
      FROM ${parquetSource(join(index, indexFiles.flows))} AS flows
      JOIN ${parquetSource(join(index, truthFiles.labels))} USING (flow_id), range(${copies}) AS copies(copy)
      ORDER BY capture, flow_id) TO ${sqlText(path)} (FORMAT parquet)`);
  });
}
