import { join } from "node:path";
import { effectiveCount } from "../../../results/statistics/clusters.js";
import { groupBy } from "../../../support/collections.js";
import { type Database, parquetSource } from "../../../support/database.js";
import { sum } from "../../../support/numbers.js";
import { indexFiles } from "../corpus/layout.js";
import type { FlowFields, Unit } from "../flow.js";
import { isKnownFlow, isScorableUnit } from "../label-names.js";
import { truthFiles } from "./layout.js";

/** A unit's labelled flows to one destination and service. */
export interface FlowGroup extends Pick<FlowFields, "src_ip" | "dst_ip" | "protocol" | "dst_port"> {
  capture_id: string;
  flows: number;
  malicious: number;
}

export interface ProbeUnit
  extends Pick<
    Unit,
    "eval_unit_id" | "unit_type" | "capture_id" | "src_ip" | "flow_count" | "ts_start_min"
  > {
  positive: boolean;
  /** How many of the corpus's units it stands for. */
  weight: number;
  groups: FlowGroup[];
}

/** A host is a source in a capture, with a scorable unit. */
export type HostCounts = {
  scorable: number;
  infected: number;
  with_benign_units: number;
  /** The effective number of infected hosts, which is lower if a few supply most of the units. */
  effective_infected: number;
  scorable_units: number;
  positive_units: number;
  most_positive_units_of_one_host: number;
};

/** Bounds the probes' memory and time on any corpus. */
const mostUnitsOfAClass = 4000;

/** Makes the table `scorable`, which the other functions here read. */
export function loadScorableUnits(database: Database, indexPath: string): Promise<void> {
  return database.run(`
    CREATE TABLE scorable AS
    SELECT units.*, gold_label <> 'benign' AS positive
    FROM ${parquetSource(join(indexPath, indexFiles.units))} units
    JOIN ${parquetSource(join(indexPath, truthFiles.unitLabels))} USING (eval_unit_id)
    WHERE ${isScorableUnit}`);
}

export async function countHosts(database: Database): Promise<HostCounts> {
  const hosts = await database.rows<{ positives: number; negatives: number }>(`
    SELECT count(*) FILTER (positive) AS positives, count(*) FILTER (NOT positive) AS negatives
    FROM scorable GROUP BY capture_id, src_ip ORDER BY positives DESC`);
  const positiveUnits = hosts.map(({ positives }) => positives).filter((count) => count > 0);
  return {
    scorable: hosts.length,
    infected: positiveUnits.length,
    with_benign_units: hosts.filter(({ negatives }) => negatives > 0).length,
    effective_infected: effectiveCount(positiveUnits),
    scorable_units: sum(hosts.map(({ positives, negatives }) => positives + negatives)),
    positive_units: sum(positiveUnits),
    most_positive_units_of_one_host: positiveUnits[0] ?? 0,
  };
}

export async function readProbeUnits(database: Database, indexPath: string): Promise<ProbeUnit[]> {
  // Ids are hashes, so the first of each class are a fair sample of it.
  await database.run(`
    CREATE TABLE probed AS
    SELECT *, greatest(1, count(*) OVER (PARTITION BY positive) / ${mostUnitsOfAClass}) AS weight
    FROM scorable
    QUALIFY row_number()
      OVER (PARTITION BY positive ORDER BY right(eval_unit_id, 16)) <= ${mostUnitsOfAClass}`);
  const membersWhere = (condition: string): string => `
    SELECT eval_unit_id, flow_id, f.capture_id, f.src_ip, f.dst_ip, protocol, dst_port
    FROM ${parquetSource(join(indexPath, indexFiles.flows))} f
    JOIN probed u ON f.capture_id = u.capture_id AND f.src_ip = u.src_ip AND ${condition}
      AND flow_id BETWEEN first_flow_id AND last_flow_id`;
  const groups = await database.rows<FlowGroup & { eval_unit_id: string }>(`
    SELECT eval_unit_id, capture_id, src_ip, dst_ip, protocol, dst_port,
      count(*) AS flows, count(*) FILTER (label = 'malicious') AS malicious
    FROM (${membersWhere("u.dst_ip IS NULL")} UNION ALL ${membersWhere("f.dst_ip = u.dst_ip")})
    JOIN ${parquetSource(join(indexPath, truthFiles.labels))} USING (flow_id)
    WHERE ${isKnownFlow} GROUP BY ALL ORDER BY ALL`);
  const groupsOf = groupBy(groups, ({ eval_unit_id }) => eval_unit_id);
  const units = await database.rows<Omit<ProbeUnit, "groups">>(`
    SELECT eval_unit_id, unit_type, capture_id, src_ip, flow_count, ts_start_min, positive, weight
    FROM probed ORDER BY right(eval_unit_id, 16)`);
  return units.map((unit) => ({ ...unit, groups: groupsOf.get(unit.eval_unit_id) ?? [] }));
}
