import { groupBy } from "../../support/collections.js";
import { sum } from "../../support/numbers.js";
import type { GradedRow, Scoreboard } from "../scoreboard.js";

/**
 * pass^k, by k: the chance that k tries at a case all succeed, as the mean of C(successes, k) /
 * C(tries, k) over the cases that were tried k times or more.
 */
export function passAtK<Row extends GradedRow>(
  scoreboard: Pick<Scoreboard<Row>, "succeeded" | "isWeightless">,
  rows: readonly Row[],
): Record<string, number> {
  const chancesByK: number[][] = [];
  const counting = rows.filter((row) => !scoreboard.isWeightless?.(row));
  // The personas of a pooled row are not repeats of each other.
  for (const tries of groupBy(counting, (row) => `${row.persona}/${row.case_id}`).values()) {
    const successes = tries.filter((row) => scoreboard.succeeded(row)).length;
    let chance = 1;
    for (let drawn = 0; drawn < tries.length; drawn++) {
      chance *= Math.max(0, successes - drawn) / (tries.length - drawn);
      chancesByK[drawn] ??= [];
      chancesByK[drawn]?.push(chance);
    }
  }
  const means = chancesByK.map((chances) => sum(chances) / chances.length);
  return Object.fromEntries(means.map((mean, index) => [index + 1, mean]));
}
