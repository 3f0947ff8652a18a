import { join } from "node:path";
import { type Parameters, withDatabase } from "../../../support/database.js";
import { IndexTables } from "../corpus/index-tables.js";
import { indexFiles } from "../corpus/layout.js";
import { type GoldLabel, isScorableUnit } from "../label-names.js";
import { truthFiles } from "./layout.js";

/** The ids of all scorable units, with those of one host together. */
export async function listScorableUnits(indexPath: string): Promise<string[]> {
  const clauses = `WHERE ${isScorableUnit} ORDER BY capture_id, src_ip, first_flow_id`;
  const units = await selectUnits(indexPath, clauses);
  return units.map((unit) => unit.eval_unit_id);
}

/** Shuffles each stratum by the seed, and takes a scorable unit from each in turn. */
export async function drawStratifiedUnits(
  indexPath: string,
  seed: number,
  count: number,
): Promise<string[]> {
  const placeInStratum = `row_number() OVER (
    PARTITION BY unit_type, gold_label ORDER BY sha256($seed || ' ' || eval_unit_id))`;
  const clauses = `WHERE gold_label <> 'unlabelled'
    ORDER BY ${placeInStratum}, gold_label, unit_type LIMIT ${count}`;
  const units = await selectUnits(indexPath, clauses, { seed: String(seed) });
  return units.map((unit) => unit.eval_unit_id);
}

/** Undefined if the index has no such unit. */
export async function readGoldLabel(
  indexPath: string,
  unitId: string,
): Promise<GoldLabel | undefined> {
  const [unit] = await selectUnits(indexPath, "WHERE eval_unit_id = $unitId", { unitId });
  return unit?.gold_label;
}

/** How many of the given units have too few labelled flows to be scored. */
export async function countUnlabelledUnits(indexPath: string, unitIds: string[]): Promise<number> {
  const clauses = `WHERE gold_label = 'unlabelled'
    AND eval_unit_id IN (SELECT unnest(string_split($ids, ' ')))`;
  const units = await selectUnits(indexPath, clauses, { ids: unitIds.join(" ") });
  return units.length;
}

/** The file that lists an index's units and their labels for people to read. */
export function unitListPath(indexPath: string): string {
  return join(indexPath, truthFiles.evalUnits);
}

function selectUnits(
  indexPath: string,
  clauses: string,
  parameters?: Parameters,
): Promise<{ eval_unit_id: string; gold_label: GoldLabel }[]> {
  return withDatabase((database) => {
    const tables = new IndexTables(database, indexPath);
    const sql = `SELECT eval_unit_id, gold_label FROM ${tables.file(indexFiles.units)} AS units
      JOIN ${tables.file(truthFiles.unitLabels)} USING (eval_unit_id) ${clauses}`;
    return tables.read(sql, parameters);
  });
}
