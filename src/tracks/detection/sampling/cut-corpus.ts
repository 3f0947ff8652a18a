import type { Caveat } from "../../../support/caveats.js";
import { readCaveats } from "../../../support/caveats.js";
import { type Database, withDatabase } from "../../../support/database.js";
import { UserError } from "../../../support/errors.js";
import {
  type CorpusTarget,
  copyStatement,
  isParquet,
  writeCorpusFile,
} from "../formats/corpus-file.js";
import type { UnitSettings } from "../indexing/unit-settings.js";
import { isKnownFlow, isScorableUnit, scorableLabels } from "../label-names.js";
import { createLabelledViews } from "../truth/labelled-flows.js";
import type { StoredIndex } from "../truth/manifest.js";
import { unitTypesOf } from "../unit-types.js";

export interface CutOptions extends CorpusTarget {
  unitsPerStratum: number;
  seed: number;
}

export interface CutSummary {
  flow_count: number;
  malicious_flow_count: number;
  capture_count: number;
  /** The units drawn from each `<unit_type>:<gold_label>`. */
  strata: Record<string, number>;
  /** Units kept on top of those, so that their hosts still fan out. */
  qualifying_unit_count: number;
}

/**
 * Writes a stratified draw of an index's units as a canonical corpus, in which each keeps its
 * flows, type and label.
 */
export function cutCorpus(index: StoredIndex, options: CutOptions): Promise<CutSummary> {
  return writeCorpusFile(options, (draft) =>
    withDatabase(async (database) => {
      await createLabelledViews(database, index.path);
      const strata = await drawUnits(database, unitTypesOf(index.manifest.strata), options);
      if (Object.values(strata).every((count) => count === 0)) {
        throw new UserError(
          `The index ${index.manifest.dataset_hash} has no labelled units to cut: index labelled flows, or use "build-index --assume benign".`,
        );
      }
      await keepQualifyingBuckets(database, index.manifest.unit_settings as UnitSettings);
      await keepFlows(database, index);
      await database.run(copyStatement(canonicalRows(options), draft, options));
      const [counts] = await database.rows<Omit<CutSummary, "strata">>(`
        SELECT count(*) AS flow_count,
          count(*) FILTER (label = 'malicious') AS malicious_flow_count,
          count(DISTINCT capture_id) AS capture_count,
          (SELECT count(*) FROM qualifying) AS qualifying_unit_count
        FROM kept`);
      return { ...(counts as Omit<CutSummary, "strata">), strata };
    }),
  );
}

/** The one caveat of an index that a cut carries, in its `synthetic` column. */
export function saysSynthetic({ kind }: Caveat): boolean {
  return kind === "synthetic_data" || kind === "injected_attacks";
}

async function drawUnits(
  database: Database,
  unitTypes: string[],
  { unitsPerStratum, seed }: CutOptions,
): Promise<Record<string, number>> {
  await database.run(
    `CREATE TABLE drawn AS FROM units WHERE ${isScorableUnit}
     QUALIFY row_number()
       OVER (PARTITION BY unit_type, gold_label ORDER BY md5($seed || eval_unit_id)) <= $count`,
    { seed: `${seed}:`, count: BigInt(unitsPerStratum) },
  );
  const rows = await database.rows<{ stratum: string; count: number }>(
    "SELECT unit_type || ':' || gold_label AS stratum, count(*) AS count FROM drawn GROUP BY ALL",
  );
  const names = unitTypes.flatMap((type) => scorableLabels.map((label) => `${type}:${label}`));
  const counts = new Map(rows.map(({ stratum, count }) => [stratum, count]));
  return Object.fromEntries(names.map((name) => [name, counts.get(name) ?? 0]));
}

/**
 * A host is cut into `host_egress` units only if it fans out (reaches many destinations) in some
 * time bucket. So one such bucket is kept for each host: the one that adds the fewest flows.
 */
async function keepQualifyingBuckets(database: Database, settings: UnitSettings): Promise<void> {
  await database.run(
    `CREATE TABLE qualifying AS
     WITH hosts AS (SELECT capture_id, src_ip FROM drawn WHERE unit_type = 'host_egress'),
     spare AS (
       SELECT *, floor(ts_start_min / $seconds) AS bucket
       FROM units SEMI JOIN hosts USING (capture_id, src_ip) ANTI JOIN drawn USING (eval_unit_id)
     ),
     wide AS (
       SELECT capture_id, src_ip, floor(ts_start / $seconds) AS bucket
       FROM flows SEMI JOIN hosts USING (capture_id, src_ip)
       GROUP BY ALL HAVING count(DISTINCT dst_ip) >= $fanOut
     ),
     priced AS (
       SELECT capture_id, src_ip, bucket, coalesce(sum(flow_count), 0) AS added
       FROM wide LEFT JOIN spare USING (capture_id, src_ip, bucket) GROUP BY ALL
     ),
     cheapest AS (
       FROM priced
       QUALIFY row_number() OVER (PARTITION BY capture_id, src_ip ORDER BY added, bucket) = 1
     )
     SELECT * EXCLUDE (bucket) FROM spare SEMI JOIN cheapest USING (capture_id, src_ip, bucket)`,
    { seconds: settings.host_egress_window_minutes * 60, fanOut: settings.host_egress_fanout_K },
  );
}

async function keepFlows(database: Database, { manifest }: StoredIndex): Promise<void> {
  await database.run(
    "CREATE TABLE captures (capture_id VARCHAR, capture VARCHAR, synthetic BOOLEAN)",
  );
  const synthetic = readCaveats(manifest).some(saysSynthetic);
  for (const { capture_id, name } of manifest.captures) {
    const row = { capture_id, name, synthetic };
    await database.run("INSERT INTO captures VALUES ($capture_id, $name, $synthetic)", row);
  }
  await database.run(`
    CREATE TABLE kept AS
    WITH chosen AS (FROM drawn UNION ALL FROM qualifying),
    members AS (
      SELECT f.* FROM flows f JOIN chosen u
        ON f.capture_id = u.capture_id AND f.src_ip = u.src_ip
        AND f.flow_id BETWEEN u.first_flow_id AND u.last_flow_id
      WHERE u.dst_ip IS NULL OR u.dst_ip = f.dst_ip
    )
    FROM members JOIN labels USING (flow_id) JOIN captures USING (capture_id)`);
}

function canonicalRows({ path }: CorpusTarget): string {
  // A spreadsheet would run a CSV cell that starts like a formula.
  const text = (column: string): string =>
    isParquet(path) ? column : `regexp_replace(${column}, '^([=+@\\t\\r]|-.)', '''\\1')`;
  return `
    SELECT ${text("src_ip")} AS src_ip, ${text("dst_ip")} AS dst_ip, ts_start,
      ${text("protocol")} AS protocol,
      src_port, dst_port, bytes_in, bytes_out, pkts_in, pkts_out, ${text("tcp_flags")} AS tcp_flags,
      flow_duration_ms, sampling_rate, ${text("capture")} AS capture,
      CASE WHEN ${isKnownFlow} THEN label::VARCHAR ELSE 'unknown' END AS "Label",
      ${text("family")} AS "Attack", synthetic
    FROM kept ORDER BY flow_id`;
}
