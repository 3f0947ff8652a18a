import { type Database, sqlText } from "../../../support/database.js";
import { hashOf } from "../../../support/hash.js";
import { typeSources, unitTypeDefinitions } from "../unit-types.js";
import { numberColumns } from "./coded-flows.js";
import type { Capture } from "./identity.js";
import type { UnitSettings } from "./unit-settings.js";

/**
 * Turns `coded` into `sorted`, whose `rowid` is the `flow_id`, and `kinds` into `ranked_kinds`. A `capture` is now a
 * number in the order of the capture ids. Labels sort last, so they can only reorder flows that look alike.
 */
export async function sortFlows(database: Database, captures: Capture[]): Promise<void> {
  await database.run(
    `CREATE TABLE captures AS SELECT unnest(from_json($captures,
      '[{"capture": "INTEGER", "key": "VARCHAR", "capture_id": "VARCHAR"}]'), recursive := true)`,
    { captures: JSON.stringify(captures.map(({ key, capture_id }, capture) => ({ capture, key, capture_id }))) },
  );
  await database.run(`
    CREATE TABLE ranked_kinds AS
    SELECT row_number() OVER (ORDER BY protocol, tcp_flags, sampling_rate, capture_id, label, family)::INTEGER AS rank,
      dense_rank() OVER (ORDER BY protocol)::INTEGER AS protocol_id, captures.capture, capture_id, kinds.* EXCLUDE (capture)
    FROM kinds JOIN captures ON kinds.capture = key;

    CREATE TABLE sorted AS SELECT start_us, src, dst, ${numberColumns.join(", ")}, rank, origin
    FROM coded JOIN ranked_kinds USING (kind) ORDER BY ALL;
    DROP TABLE coded;
    CREATE VIEW numbered AS SELECT sorted.rowid AS flow_id, * FROM sorted JOIN ranked_kinds USING (rank)`);
}

/** Division rounds towards zero, which is not down for a time before the epoch. */
function bucketOf({ host_egress_window_minutes }: UnitSettings): string {
  const window = Math.max(1, Math.round(host_egress_window_minutes * 60e6));
  return `CASE WHEN start_us >= 0 THEN start_us // ${window} ELSE (start_us + 1) // ${window} - 1 END`;
}

/**
 * Makes `visits`, which counts flows by source, destination and bucket, and `wholes`: the units before long ones are
 * cut. The `slot` of a whole is its bucket if its source is cut by window, and else its destination.
 */
async function findWholes(database: Database, settings: UnitSettings): Promise<void> {
  await database.run(`
    CREATE TABLE small.visits AS
    SELECT capture, src, dst, ${bucketOf(settings)} AS bucket, count(*) AS flows FROM numbered GROUP BY ALL`);
  await typeSources(database, "visits", settings);
  await database.run(`
    CREATE TABLE wholes AS SELECT (row_number() OVER ())::INTEGER AS whole, * FROM (
      SELECT capture, src, type, fans_out, CASE WHEN fans_out THEN bucket ELSE dst END AS slot,
        sum(flows) > ${settings.max_flows_per_unit} AS is_long, CASE WHEN fans_out THEN count(*) ELSE 1 END AS destinations
      FROM visits LEFT JOIN typed USING (capture, src) GROUP BY capture, src, type, fans_out, slot)`);
}

const unitTotals = `list_sort(list(flow_id)) AS flow_ids, count(*) AS flow_count,
  min(start_us) / 1e6 AS ts_start_min, max(start_us) / 1e6 AS ts_start_max,
  count(*) FILTER (label = 'malicious'::flow_label) AS malicious_flow_count,
  count(*) FILTER (label <> 'unlabelled'::flow_label) AS labelled_flow_count`;

/** Makes `units`, with their labels and their flows, in the order of their first flows. */
export async function cutUnits(database: Database, settings: UnitSettings): Promise<void> {
  await findWholes(database, settings);
  await database.run(`CREATE TABLE members AS
    SELECT whole, is_long, flow_id::UINTEGER AS flow_id, dst, start_us, label
    FROM (SELECT numbered.*, CASE WHEN fans_out THEN ${bucketOf(settings)} ELSE dst END AS slot
      FROM numbered LEFT JOIN typed USING (capture, src)) JOIN wholes USING (capture, src, slot)`);
  // Numbering flows and counting distinct values are slow, so only the few long wholes go through that.
  await database.run(`CREATE TABLE small.parts AS
    SELECT whole, 0 AS part, ${unitTotals}, NULL AS destinations FROM members WHERE NOT is_long GROUP BY whole
    UNION ALL
    SELECT whole, part, ${unitTotals}, list_unique(list(dst))::BIGINT
    FROM (SELECT *, (row_number() OVER (PARTITION BY whole ORDER BY flow_id) - 1) // ${settings.max_flows_per_unit} AS part
      FROM members WHERE is_long)
    GROUP BY whole, part;
    DROP TABLE members`);

  const ofType = (key: "name" | "idPrefix"): string =>
    `CASE coalesce(type, 0) ${unitTypeDefinitions
      .all()
      .map((type, id) => `WHEN ${id} THEN ${sqlText(type[key])}`)
      .join(" ")} END`;
  const idText = `concat_ws(chr(31), '${hashOf(settings)}', capture_id, src_ip, coalesce(dst_ip, slot::VARCHAR), part)`;
  await database.run(`CREATE TABLE small.units AS
    SELECT capture_id, source.address AS src_ip, destination.address AS dst_ip,
      ${ofType("idPrefix")} || '-' || left(md5(${idText}), 16) AS eval_unit_id,
      ${ofType("name")} AS unit_type,
      flow_ids[1]::BIGINT AS first_flow_id, flow_ids[-1]::BIGINT AS last_flow_id, parts.* EXCLUDE (whole, part, destinations),
      coalesce(parts.destinations, wholes.destinations) AS distinct_destinations,
      CASE WHEN labelled_flow_count * 2 < flow_count THEN 'unlabelled' WHEN malicious_flow_count = 0 THEN 'benign'
        WHEN malicious_flow_count * 5 >= labelled_flow_count * 4 THEN 'malicious' ELSE 'mixed' END AS gold_label
    FROM parts JOIN wholes USING (whole) JOIN captures USING (capture) JOIN address_ids AS source ON src = source.id
      LEFT JOIN address_ids AS destination ON CASE WHEN fans_out IS NULL THEN slot::INTEGER END = destination.id
    ORDER BY first_flow_id;
    DROP TABLE parts; DROP TABLE wholes`);
}
