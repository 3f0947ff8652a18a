import { groupBy } from "../../../../support/collections.js";
import { type Database, withDatabase } from "../../../../support/database.js";
import { bestCombinations } from "./combinations.js";
import { loadComparedFlows } from "./compared-flows.js";
import {
  type FeatureKind,
  type FlowFeature,
  flowFeatures,
  lookupBeforeFirstVisit,
} from "./flow-features.js";
import { crossValidate, type Example } from "./look-up-table.js";

/** How well a feature separates injected flows from the real flows of the same hosts. */
export type Giveaway = {
  /** For a combination, the names of its features, joined by " + ". */
  feature: string;
  kind: FeatureKind | "combination";
  /** With both sides weighing the same, and whole attacks held out. */
  mcc: number | null;
  /**
   * For formatting only: the mean share of an attack's flows with a value that no real flow of its
   * protocol has.
   */
  unseen_share: number | null;
  commonest_unseen_value: string | null;
};

/** The share of web servers whose first connection from an attacked host follows a name lookup. */
export type LookupShares = Record<
  "real" | "injected",
  { destinations: number; share: number | null }
>;

/** With fewer real flows of a protocol, ordinary values would look unseen too. */
const enoughRealFlows = 30;

/**
 * A host's real flows weigh as much as its attacks.
 * Formatting is compared within one protocol, since the choice of protocol is behaviour.
 */
async function measureGiveaway(
  database: Database,
  { name, kind, sql }: FlowFeature,
): Promise<Giveaway> {
  const peers = kind === "formatting" ? "protocol" : "NULL";
  // A sequence feature may apply to one flow of an attack, which then has the attack's weight.
  const weight = kind === "sequence" ? "1 / count(*) OVER (PARTITION BY attack)" : "weight";
  const valued = `SELECT * REPLACE (CASE WHEN attack IS NOT NULL THEN ${weight} END AS weight),
      ${peers} AS peers, (${sql})::VARCHAR AS value
    FROM compared WHERE value IS NOT NULL`;
  const parts = await database.rows<Example["parts"][number] & { fold: number }>(`
    SELECT fold, value, round(sum(injected), 9) AS positive, round(sum(real * share), 9) AS negative
    FROM (SELECT fold, value, coalesce(sum(weight), 0) AS injected,
        count(*) - count(attack) AS real,
        sum(injected) OVER host / nullif(sum(real) OVER host, 0) AS share
      FROM (${valued} AND is_attacked) GROUP BY capture_id, src_ip, peers, fold, value
      WINDOW host AS (PARTITION BY capture_id, src_ip, peers))
    WHERE share > 0 GROUP BY ALL HAVING positive + negative > 0 ORDER BY ALL`);
  const examples = [...groupBy(parts, ({ fold }) => fold)].map(([fold, own]) => ({
    fold,
    parts: own,
    positive: 0,
    negative: 0,
  }));
  // A table with one value would only score the differences between folds.
  const isConstant = new Set(parts.map(({ value }) => value)).size === 1;
  const found = {
    feature: name,
    kind,
    mcc: isConstant ? 0 : crossValidate(examples).flows,
    unseen_share: null,
    commonest_unseen_value: null,
  };
  if (kind !== "formatting") return found;
  const byValue = `
    SELECT peers, value, round(coalesce(sum(weight), 0), 9) AS injected,
      count(*) - count(attack) AS real
    FROM (${valued}) GROUP BY capture_id, peers, value
    QUALIFY sum(real) OVER (PARTITION BY capture_id, peers) >= ${enoughRealFlows}`;
  const unseenWeight = "sum(CASE WHEN real = 0 THEN injected ELSE 0 END)";
  type Unseen = Pick<Giveaway, "unseen_share" | "commonest_unseen_value">;
  const [unseen] = await database.rows<Unseen>(`
    SELECT round(${unseenWeight} / (SELECT count(*) FROM attacks), 6) AS unseen_share,
      first(concat_ws(' ', peers, value) ORDER BY injected DESC, peers, value)
        FILTER (real = 0) AS commonest_unseen_value
    FROM (${byValue})`);
  return { ...found, ...unseen };
}

async function measureLookups(database: Database): Promise<LookupShares> {
  const rows = await database.rows<LookupShares["real"] & { is_real: boolean }>(`
    SELECT attack IS NULL AS is_real, count(*) AS destinations,
      round(avg((${lookupBeforeFirstVisit})::INTEGER), 6) AS share
    FROM compared WHERE is_attacked AND ${lookupBeforeFirstVisit} IS NOT NULL GROUP BY ALL`);
  function sharesOf(isReal: boolean): LookupShares["real"] {
    const { destinations = 0, share = null } = rows.find((row) => row.is_real === isReal) ?? {};
    return { destinations, share };
  }
  return { real: sharesOf(true), injected: sharesOf(false) };
}

/** For an index with injected attacks. */
export function findGiveaways(
  indexPath: string,
): Promise<{ tells: Giveaway[]; lookups: LookupShares }> {
  return withDatabase(async (database) => {
    await loadComparedFlows(database, indexPath);
    const tells: Giveaway[] = [];
    for (const feature of flowFeatures) tells.push(await measureGiveaway(database, feature));
    for (const { features, mcc } of await bestCombinations(database)) {
      const feature = features.join(" + ");
      tells.push({
        feature,
        kind: "combination",
        mcc,
        unseen_share: null,
        commonest_unseen_value: null,
      });
    }
    return { tells, lookups: await measureLookups(database) };
  });
}
