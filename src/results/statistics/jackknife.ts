import { sum } from "../../support/numbers.js";
import { addTallies } from "./clusters.js";

export type Figure = (tally: readonly number[]) => number | null;

export interface Spread {
  standardError: number;
  degreesOfFreedom: number;
}

/**
 * The spread of a figure, from leaving out each cluster in turn.
 * Null if there is one cluster, or one without which the figure doesn't exist.
 */
export function jackknife(
  tallies: readonly (readonly number[])[],
  figure: Figure,
  effectiveClusters: number,
): Spread | null {
  const count = tallies.length;
  if (count < 2) return null;
  const total = addTallies(tallies);
  const values: number[] = [];
  for (const tally of tallies) {
    const value = figure(total.map((entry, i) => subtract(entry, tally[i] ?? 0)));
    if (value === null) return null;
    values.push(value);
  }
  const centre = sum(values) / count;
  const squares = values.map((value) => (value - centre) ** 2);
  const standardError = Math.sqrt(((count - 1) / count) * sum(squares));
  const degreesOfFreedom = Math.max(1, effectiveClusters - 1);
  if (standardError < 1e-12) return { standardError: 0, degreesOfFreedom };
  // Satterthwaite's rule: about `count` for normal deviations, and 3 where one cluster supplies all
  // the variance.
  const contributors = (3 * sum(squares) ** 2) / sum(squares.map((square) => square ** 2));
  return { standardError, degreesOfFreedom: Math.min(degreesOfFreedom, contributors) };
}

/**
 * Subtracts, and drops rounding error.
 * Fractional weights don't cancel exactly, and a count of 1e-16 would make a class look present.
 */
export function subtract(a: number, b: number): number {
  return Math.abs(a - b) < 1e-11 * Math.abs(a) ? 0 : a - b;
}
