import { groupBy } from "../../../../support/collections.js";
import type { Database } from "../../../../support/database.js";
import { flowFeatures } from "./flow-features.js";
import { crossValidate, type Example } from "./look-up-table.js";

/** Features whose values are looked up together. */
export interface Combination {
  features: string[];
  mcc: number | null;
}

interface SampledFlow {
  fold: number;
  positive: number;
  negative: number;
  /** A number for its value of each of `flowFeatures`. */
  codes: number[];
}

/** These bound the time that some hundreds of look-up tables take. */
const mostFlowsOfAClass = 3000;
const pairsKept = 3;

/** Each attack weighs 1, and a host's real flows weigh as much as its attacks. */
async function sampleFlows(database: Database): Promise<SampledFlow[]> {
  const codes = flowFeatures.map(({ sql }) => `(dense_rank() OVER (ORDER BY ${sql}))::INTEGER`);
  return database.rows(`
    WITH hosts AS (SELECT capture_id, src_ip, count(*) AS attack_count FROM attacks GROUP BY ALL),
    sampled AS (
      FROM compared JOIN hosts USING (capture_id, src_ip)
      QUALIFY row_number()
          OVER (PARTITION BY capture_id, src_ip, attack ORDER BY md5(flow_id::VARCHAR))
        <= ceil(${mostFlowsOfAClass} / (SELECT count(*) FROM attacks))
          * if(attack IS NULL, attack_count, 1))
    SELECT fold, [${codes.join(", ")}] AS codes,
      if(attack IS NULL, 0, 1 / count(*) OVER own) AS positive,
      if(attack IS NULL, attack_count / count(*) OVER own, 0) AS negative
    FROM sampled WINDOW own AS (PARTITION BY capture_id, src_ip, attack) ORDER BY flow_id`);
}

function exampleOf(
  fold: number,
  flows: readonly SampledFlow[],
  places: readonly number[],
): Example {
  const parts = new Map<number, Example["parts"][number]>();
  for (const { codes, positive, negative } of flows) {
    const key = places.reduce((total, place) => total * 2 ** 16 + (codes[place] ?? 0), 0);
    const part = parts.get(key) ?? { value: String(key), positive: 0, negative: 0 };
    part.positive += positive;
    part.negative += negative;
    parts.set(key, part);
  }
  return { fold, parts: [...parts.values()], positive: 0, negative: 0 };
}

/**
 * Tries every pair of features, and then the best pair with each third feature.
 * Gives the best pairs and the best triple. It needs the table `compared`.
 */
export async function bestCombinations(database: Database): Promise<Combination[]> {
  const flows = await sampleFlows(database);
  const folds = [...groupBy(flows, ({ fold }) => fold)];
  const varies = (place: number): boolean => flows.some(({ codes }) => codes[place] !== 1);
  const varying = flowFeatures.map((_, place) => place).filter(varies);

  function bestFirst(candidates: number[][]): { places: number[]; mcc: number | null }[] {
    const scored = candidates.map((places) => {
      const examples = folds.map(([fold, own]) => exampleOf(fold, own, places));
      return { places, mcc: crossValidate(examples).flows };
    });
    return scored.sort((a, b) => (b.mcc ?? 0) - (a.mcc ?? 0));
  }
  const pairs = bestFirst(varying.flatMap((a) => varying.filter((b) => b > a).map((b) => [a, b])));
  const bestPair = pairs[0]?.places;
  if (!bestPair) return [];
  const others = varying.filter((place) => !bestPair.includes(place));
  const triples = bestFirst(others.map((third) => [...bestPair, third]));
  return [...pairs.slice(0, pairsKept), ...triples.slice(0, 1)].map(({ places, mcc }) => ({
    features: places.map((place) => flowFeatures[place]?.name ?? ""),
    mcc,
  }));
}
