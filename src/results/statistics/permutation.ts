import { groupBy } from "../../support/collections.js";
import { Random } from "../../support/random.js";
import { addTallies } from "./clusters.js";
import { type Figure, subtract } from "./jackknife.js";

export type TallyPair = readonly [a: readonly number[], b: readonly number[]];

const mostForExactTest = 11;
const draws = 1999;
/**
 * More clusters than this are swapped in fixed blocks, which keeps the test valid and its time
 * bounded.
 */
const mostBlocks = 1000;

/**
 * The two-sided p-value of a difference, from swapping A and B within whole clusters: in every way
 * where few clusters differ, else in seeded random ways.
 */
export function permutationPValue(pairs: readonly TallyPair[], figure: Figure): number | null {
  const totalA = addTallies(pairs.map(([a]) => a));
  const totalB = addTallies(pairs.map(([, b]) => b));
  function distanceAfter(moved: readonly number[]): number | null {
    const a = figure(totalA.map((entry, i) => subtract(entry, -(moved[i] ?? 0))));
    const b = figure(totalB.map((entry, i) => subtract(entry, moved[i] ?? 0)));
    return a === null || b === null ? null : Math.abs(b - a);
  }
  const observed = distanceAfter([]);
  if (observed === null) return null;
  const leastAsFar = observed * (1 - 1e-9) - 1e-14;
  // A swap that leaves the figure undefined counts against significance.
  const isAsFar = (moved: number[]): boolean => (distanceAfter(moved) ?? observed) >= leastAsFar;

  const gaps = pairs
    .map(([a, b]) => b.map((entry, i) => subtract(entry, a[i] ?? 0)))
    .filter((gap) => gap.some(Boolean));
  if (gaps.length <= mostForExactTest) {
    const subset = (bits: number): number[][] => gaps.filter((_gap, i) => (bits >> i) & 1);
    const swaps = Array.from({ length: 2 ** gaps.length }, (_, bits) => subset(bits));
    return swaps.map(addTallies).filter(isAsFar).length / swaps.length;
  }
  const byBlock = groupBy(gaps.entries(), ([position]) => position % mostBlocks);
  const blocks = [...byBlock.values()].map((block) => addTallies(block.map(([, gap]) => gap)));
  const random = new Random("permutation");
  const randomSwap = (): number[] => addTallies(blocks.filter(() => random.chance(0.5)));
  const swaps = Array.from({ length: draws }, randomSwap);
  return (swaps.filter(isAsFar).length + 1) / (draws + 1);
}
