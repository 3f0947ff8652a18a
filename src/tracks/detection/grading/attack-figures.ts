import { weightedMean } from "../../../results/scoreboard.js";
import { summarizeGroups } from "../../../support/collections.js";
import { ratio, round } from "../../../support/numbers.js";
import { type Loudness, loudnesses } from "../label-names.js";
import { attackHits, isFound, type Rows, reweighted, tallyHits } from "./hits.js";
import { type GradedAttack, hostOf, isCorrect, isPositive } from "./row.js";

export const unnamedFamily = "unnamed";

/**
 * Both rates are over the units that hold the family, re-weighted from the sample's strata to the
 * corpus's.
 */
export type FamilyFigures = {
  units: number;
  hosts: number;
  /** The unit was called malicious. */
  recall: number | null;
  /** And the answer named a flow of this family. */
  found_rate: number | null;
};

type Found = { played: number; found: number | null; found_rate: number | null };

export type InjectedFigures = Found & {
  injected: number;
  by_loudness: Record<Loudness, Found>;
  by_family: Record<string, Found>;
};

/** Injected attacks are kept apart from real ones that happen to have the same name. */
function familyOf({ family, injected }: GradedAttack): string {
  return `${injected ? "synthetic " : ""}${family ?? unnamedFamily}`;
}

/** Each row once for each key among its attacks, with only those attacks. */
function splitBy(
  rows: Rows,
  keyOf: (attack: GradedAttack) => string,
): (Rows[number] & { key: string })[] {
  return rows.flatMap((row) =>
    [...new Set(row.attacks?.map(keyOf))].map((key) => ({
      ...row,
      key,
      attacks: row.attacks?.filter((attack) => keyOf(attack) === key),
    })),
  );
}

export function familyFigures(rows: Rows): Record<string, FamilyFigures> {
  const hasFound = (row: Rows[number]): boolean => {
    return row.attacks?.some((attack) => isFound(row, attack)) ?? false;
  };
  return summarizeGroups(
    splitBy(reweighted(rows.filter(isPositive)), familyOf),
    ({ key }) => key,
    (own) => ({
      units: new Set(own.map((row) => row.eval_unit_id)).size,
      hosts: new Set(own.map(hostOf)).size,
      recall: weightedMean(own, isCorrect),
      found_rate: weightedMean(own, hasFound),
    }),
  );
}

/**
 * An injected attack counts as found if it is found in any of its units.
 * Null if the corpus has none.
 */
export function injectedFigures(rows: Rows): InjectedFigures | null {
  const injected = rows[0]?.corpus?.injected_attacks;
  if (!injected) return null;
  const synthetic = rows.map((row) => ({
    ...row,
    attacks: row.attacks?.filter((attack) => attack.injected),
  }));
  const byLoudness = splitBy(synthetic, (attack) => attack.injected?.loudness ?? "");
  const atLevel = (level: Loudness) => byLoudness.filter(({ key }) => key === level);
  const levels = loudnesses.map((level) => [level, foundIn(atLevel(level))]);
  return {
    injected,
    ...foundIn(rows),
    by_loudness: Object.fromEntries(levels) as Record<Loudness, Found>,
    by_family: summarizeGroups(
      splitBy(synthetic, (attack) => attack.family ?? unnamedFamily),
      ({ key }) => key,
      foundIn,
    ),
  };
}

function foundIn(rows: Rows): Found {
  const [found, played] = tallyHits(rows, attackHits);
  return { played, found: played > 0 ? round(found, 6) : null, found_rate: ratio(found, played) };
}
