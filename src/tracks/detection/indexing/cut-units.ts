import { type Database, sqlText } from "../../../support/database.js";
import { hashOf } from "../../../support/hash.js";
import { createTable, dropTables, type Table } from "../../../support/tables.js";
import type { Unit } from "../flow.js";
import { type TypedSource, typeSources, unitTypeDefinitions } from "../unit-types.js";
import type { SortedFlows } from "./sort-flows.js";
import type { UnitSettings } from "./unit-settings.js";

/** A count of flows by source, destination and window of time. */
type PairWindow = Record<"capture" | "src" | "dst" | "bucket" | "flows", number>;

/** A unit before it is split for being too long. */
interface UncutUnit extends TypedSource {
  uncut_id: number;
  /** Its window if its source is cut by window, and else its destination. */
  slot: number;
  is_long: boolean;
  destinations: number;
}

export interface LabelledUnit extends Unit {
  flow_ids: number[];
  gold_label: string;
  malicious_flow_count: number;
  labelled_flow_count: number;
}

export interface CutUnits {
  /** In the order of their first flows. */
  units: Table<LabelledUnit>;
  windows: Table<PairWindow>;
}

/** Division rounds towards zero, which is not down for a time before the epoch. */
function bucketOf({ host_egress_window_minutes }: UnitSettings): string {
  const window = Math.max(1, Math.round(host_egress_window_minutes * 60e6));
  return `CASE WHEN start_us >= 0 THEN start_us // ${window} ELSE (start_us + 1) // ${window} - 1 END`;
}

function findUncutUnits(
  database: Database,
  windows: Table<PairWindow>,
  sources: Table<TypedSource>,
  settings: UnitSettings,
): Promise<Table<UncutUnit>> {
  const query = `SELECT capture, src, type, fans_out, CASE WHEN fans_out THEN bucket ELSE dst END AS slot,
      sum(flows) > ${settings.max_flows_per_unit} AS is_long,
      CASE WHEN fans_out THEN count(*) ELSE 1 END AS destinations
    FROM ${windows} LEFT JOIN ${sources} USING (capture, src) GROUP BY capture, src, type, fans_out, slot`;
  return createTable(
    database,
    "uncut_units",
    `SELECT (row_number() OVER ())::INTEGER AS uncut_id, * FROM (${query})`,
  );
}

const unitTotals = `list_sort(list(flow_id)) AS flow_ids, count(*) AS flow_count,
  min(start_us) / 1e6 AS ts_start_min, max(start_us) / 1e6 AS ts_start_max,
  count(*) FILTER (label = 'malicious'::flow_label) AS malicious_flow_count,
  count(*) FILTER (label = 'infected'::flow_label) AS infected_flow_count,
  count(*) FILTER (label IN ('malicious'::flow_label, 'benign'::flow_label)) AS labelled_flow_count`;

/** A row of `unitTotals` for each unit. */
async function splitLongUnits(
  database: Database,
  flows: SortedFlows["flows"],
  sources: Table<TypedSource>,
  uncut: Table<UncutUnit>,
  settings: UnitSettings,
): Promise<Table<{ uncut_id: number; part: number }>> {
  const members = await createTable(
    database,
    "members",
    `SELECT uncut_id, is_long, flow_id::UINTEGER AS flow_id, dst, start_us, label
    FROM (SELECT flows.*, CASE WHEN fans_out THEN ${bucketOf(settings)} ELSE dst END AS slot
        FROM ${flows} AS flows LEFT JOIN ${sources} USING (capture, src))
      JOIN ${uncut} USING (capture, src, slot)`,
  );
  // Numbering flows and counting distinct values are slow, so only the few long units go through
  // that.
  const part = `(row_number() OVER (PARTITION BY uncut_id ORDER BY flow_id) - 1) // ${settings.max_flows_per_unit}`;
  const parts = await createTable<{ uncut_id: number; part: number }>(
    database,
    "small.unit_parts",
    `SELECT uncut_id, 0 AS part, ${unitTotals}, NULL AS destinations
    FROM ${members} WHERE NOT is_long GROUP BY uncut_id
    UNION ALL
    SELECT uncut_id, part, ${unitTotals}, list_unique(list(dst))::BIGINT
    FROM (SELECT *, ${part} AS part FROM ${members} WHERE is_long) GROUP BY uncut_id, part`,
  );
  await dropTables(database, members);
  return parts;
}

/** SQL for a property of a row's unit type. */
function ofType(key: "name" | "idPrefix"): string {
  const cases = unitTypeDefinitions
    .all()
    .map((type, id) => `WHEN ${id} THEN ${sqlText(type[key])}`);
  return `CASE coalesce(type, 0) ${cases.join(" ")} END`;
}

function goldLabel({ known_malicious_is_positive }: UnitSettings): string {
  const isMostlyKnown = "labelled_flow_count * 2 >= flow_count";
  const isPositive = `malicious_flow_count > 0 AND ${known_malicious_is_positive ? "true" : isMostlyKnown}`;
  return `CASE WHEN ${isPositive} AND malicious_flow_count * 5 >= labelled_flow_count * 4 THEN 'malicious'
    WHEN ${isPositive} THEN 'mixed'
    WHEN infected_flow_count > 0 THEN 'infected'
    WHEN ${isMostlyKnown} THEN 'benign'
    ELSE 'unlabelled' END`;
}

export async function cutUnits(
  database: Database,
  sorted: SortedFlows,
  settings: UnitSettings,
): Promise<CutUnits> {
  const { flows, captures, addresses } = sorted;
  const windows = await createTable<PairWindow>(
    database,
    "small.pair_windows",
    `SELECT capture, src, dst, ${bucketOf(settings)} AS bucket, count(*) AS flows FROM ${flows} GROUP BY ALL`,
  );
  const sources = await typeSources(database, windows, settings);
  const uncut = await findUncutUnits(database, windows, sources, settings);
  const parts = await splitLongUnits(database, flows, sources, uncut, settings);

  const idText = `concat_ws(chr(31), '${hashOf(settings)}', capture_id, src_ip, coalesce(dst_ip, slot::VARCHAR), part)`;
  const units = await createTable<LabelledUnit>(
    database,
    "small.units",
    `SELECT capture_id, source.address AS src_ip, destination.address AS dst_ip,
      ${ofType("idPrefix")} || '-' || left(md5(${idText}), 16) AS eval_unit_id,
      ${ofType("name")} AS unit_type,
      flow_ids[1]::BIGINT AS first_flow_id, flow_ids[-1]::BIGINT AS last_flow_id,
      parts.* EXCLUDE (uncut_id, part, destinations),
      coalesce(parts.destinations, uncut.destinations) AS distinct_destinations,
      ${goldLabel(settings)} AS gold_label
    FROM ${parts} AS parts JOIN ${uncut} AS uncut USING (uncut_id) JOIN ${captures} USING (capture)
      JOIN ${addresses} AS source ON src = source.id
      LEFT JOIN ${addresses} AS destination ON CASE WHEN fans_out IS NULL THEN slot::INTEGER END = destination.id
    ORDER BY first_flow_id`,
  );
  await dropTables(database, parts, uncut);
  return { units, windows };
}
