import { join } from "node:path";
import type { Config } from "../../../config/schema.js";
import { type Parameters, withDatabase } from "../../../support/database.js";
import { UserError } from "../../../support/errors.js";
import { IndexTables } from "../corpus/index-tables.js";
import { indexFiles } from "../corpus/layout.js";
import { type GoldLabel, scorableLabels, truthFiles } from "../truth/layout.js";
import type { StoredIndex } from "../truth/manifest.js";
import { unitTypesOf } from "../unit-types.js";

export const modes = ["smoke", "full", "all"] as const;
export type Mode = (typeof modes)[number];

export interface Sample {
  unitIds: string[];
  /** The strata that hold fewer units than were wanted, with how many they hold. */
  shortStrata: Record<string, number>;
}

/**
 * Shuffles each stratum by the seed and takes a unit from each in turn, so that any prefix is balanced. Every mode
 * takes a prefix of this one order, which lets a wider run reuse a narrower one.
 */
export async function drawSample(
  index: StoredIndex,
  sampling: Config["sampling"],
  mode: Mode,
  limit?: number,
): Promise<Sample> {
  const strata = unitTypesOf(index.manifest.strata).flatMap((type) =>
    scorableLabels.map((label) => `${type}:${label}`),
  );
  const held = strata.map((stratum) => [stratum, index.manifest.strata[stratum] ?? 0] as const);
  const drawnFrom = mode === "smoke" && limit !== undefined ? "full" : mode;
  const perStratum = drawnFrom === "all" ? Number.POSITIVE_INFINITY : sampling[drawnFrom].units_per_stratum;
  let size = held.reduce((total, [, count]) => total + Math.min(count, perStratum), 0);
  if (size === 0) {
    throw new UserError(
      `No unit of the index ${index.manifest.dataset_hash} has labels to score against: if the traffic is clean, index it with --assume benign.`,
    );
  }
  if (drawnFrom === "smoke") size = Math.max(size, sampling.smoke.min_total_units);
  if (drawnFrom === "full") size = Math.min(size, sampling.full.full_unit_cap);

  const rows = await askUnits<{ eval_unit_id: string }>(
    index,
    (units) => `SELECT eval_unit_id FROM ${units} WHERE gold_label <> 'unlabelled'
      ORDER BY row_number() OVER (PARTITION BY unit_type, gold_label ORDER BY sha256($seed || ' ' || eval_unit_id)), gold_label, unit_type
      LIMIT ${Math.min(size, limit ?? size)}`,
    { seed: String(sampling.sample_seed) },
  );
  const wanted =
    mode === "all" ? 0 : Math.min(perStratum, Math.ceil((limit ?? Number.POSITIVE_INFINITY) / strata.length));
  return {
    unitIds: rows.map((row) => row.eval_unit_id),
    shortStrata: Object.fromEntries(held.filter(([, count]) => count < wanted)),
  };
}

/** A sample of one unit, which must be scorable. */
export async function namedUnit(index: StoredIndex, unitId: string): Promise<Sample> {
  const [unit] = await askUnits<{ gold_label: GoldLabel }>(
    index,
    (units) => `SELECT gold_label FROM ${units} WHERE eval_unit_id = $unitId`,
    { unitId },
  );
  if (unit && unit.gold_label !== "unlabelled") return { unitIds: [unitId], shortStrata: {} };
  const cause = unit
    ? `Under half of the flows of unit ${unitId} have a label, so it can't be scored`
    : `The index has no unit "${unitId}"`;
  throw new UserError(`${cause}: choose one from ${join(index.path, truthFiles.evalUnits)}.`);
}

/** A unit to try tools on, labelled or not: the one that reaches the most destinations. */
export async function firstUnit(index: StoredIndex): Promise<string> {
  const order = "distinct_destinations DESC, eval_unit_id";
  const [unit] = await askUnits<{ eval_unit_id: string }>(
    index,
    (units) => `SELECT eval_unit_id FROM ${units} ORDER BY ${order} LIMIT 1`,
  );
  if (!unit) throw new UserError(`The index in ${index.path} has no units.`);
  return unit.eval_unit_id;
}

function askUnits<Row>(index: StoredIndex, sql: (units: string) => string, parameters?: Parameters): Promise<Row[]> {
  return withDatabase((database) => {
    const tables = new IndexTables(database, index.path);
    const units = `${tables.file(indexFiles.units)} AS units JOIN ${tables.file(truthFiles.unitLabels)} USING (eval_unit_id)`;
    return tables.read<Row>(sql(units), parameters);
  });
}
