import type { Config } from "../../../config/schema.js";
import type { Mode } from "../../../engine/plan/options.js";
import { withDatabase } from "../../../support/database.js";
import { UserError } from "../../../support/errors.js";
import { IndexTables } from "../corpus/index-tables.js";
import { indexFiles } from "../corpus/layout.js";
import { playedLabels } from "../label-names.js";
import type { StoredIndex } from "../truth/manifest.js";
import { drawStratifiedUnits, readGoldLabel, unitListPath } from "../truth/unit-labels.js";
import { unitTypesOf } from "../unit-types.js";

export interface Sample {
  unitIds: string[];
  /** The strata that hold fewer units than were wanted, with how many they hold. */
  shortStrata: Record<string, number>;
}

/**
 * Shuffles each stratum by the seed and takes a unit from each in turn, so that any prefix is
 * balanced. Every mode takes a prefix of this one order, which lets a wider run reuse a narrower
 * one.
 */
export async function drawSample(
  index: StoredIndex,
  sampling: Config["sampling"],
  mode: Mode,
  limit?: number,
): Promise<Sample> {
  const strata = unitTypesOf(index.manifest.strata).flatMap((type) =>
    playedLabels(index.manifest.strata).map((label) => `${type}:${label}`),
  );
  const held = strata.map((stratum) => [stratum, index.manifest.strata[stratum] ?? 0] as const);
  const drawnFrom = mode === "smoke" && limit !== undefined ? "full" : mode;
  const perStratum = drawnFrom === "all" ? Infinity : sampling[drawnFrom].units_per_stratum;
  let size = held.reduce((total, [, count]) => total + Math.min(count, perStratum), 0);
  if (size === 0) {
    throw new UserError(
      `No unit of the index ${index.manifest.dataset_hash} has labels to score against: if the traffic is clean, index it with --assume benign.`,
    );
  }
  if (drawnFrom === "smoke") size = Math.max(size, sampling.smoke.min_total_units);
  if (drawnFrom === "full") size = Math.min(size, sampling.full.full_unit_cap);

  size = Math.min(size, limit ?? size);

  const unitIds = await drawStratifiedUnits(index.path, sampling.sample_seed, size);
  const shareOfLimit = Math.ceil((limit ?? Infinity) / strata.length);
  const wanted = mode === "all" ? 0 : Math.min(perStratum, shareOfLimit);
  return {
    unitIds,
    shortStrata: Object.fromEntries(held.filter(([, count]) => count < wanted)),
  };
}

/** A sample of one unit, which must be scorable. */
export async function namedUnit(index: StoredIndex, unitId: string): Promise<Sample> {
  const label = await readGoldLabel(index.path, unitId);
  if (label && label !== "unlabelled") return { unitIds: [unitId], shortStrata: {} };
  const cause = label
    ? `Under half of the flows of unit ${unitId} have a label, so it can't be scored`
    : `The index has no unit "${unitId}"`;
  throw new UserError(`${cause}: choose one from ${unitListPath(index.path)}.`);
}

/** A unit to try tools on, labelled or not: the one that reaches the most destinations. */
export async function firstUnit(index: StoredIndex): Promise<string> {
  const [unit] = await withDatabase((database) => {
    const tables = new IndexTables(database, index.path);
    return tables.read<{ eval_unit_id: string }>(`
      SELECT eval_unit_id FROM ${tables.file(indexFiles.units)}
      ORDER BY distinct_destinations DESC, eval_unit_id LIMIT 1`);
  });
  if (!unit) throw new UserError(`The index in ${index.path} has no units.`);
  return unit.eval_unit_id;
}
