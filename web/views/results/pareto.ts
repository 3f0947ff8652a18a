import type { Column, LeaderboardEntry } from "../../../src/results/leaderboard/leaderboard.js";

export interface Point {
  price: number;
  value: number;
}

/** The points that no other matches on both counts and beats on one, the cheapest first. */
export function paretoFront<One extends Point>(
  points: readonly One[],
  better: Column["better"],
): One[] {
  const sign = better === "higher" ? 1 : -1;
  const gain = (a: Point, b: Point): number => sign * (a.value - b.value);
  const beats = (a: Point, b: Point): boolean =>
    a.price <= b.price && gain(a, b) >= 0 && (a.price < b.price || gain(a, b) > 0);
  const unbeaten = points.filter((point) => !points.some((other) => beats(other, point)));
  return unbeaten.sort((a, b) => a.price - b.price);
}

export function bestFloor(
  entries: readonly LeaderboardEntry[],
  { name, better }: Column,
): { label: string; value: number } | undefined {
  const floors = entries.flatMap(({ section, provider: label, scores }) => {
    const value = scores[name]?.value;
    return section === "floor" && typeof value === "number" ? [{ label, value }] : [];
  });
  return floors.sort((a, b) => (better === "higher" ? b.value - a.value : a.value - b.value))[0];
}

/**
 * Moves heights, given from the top down, until all are a line apart and none is below the bottom.
 */
export function spreadOut(heights: readonly number[], line: number, bottom: number): number[] {
  const spread: number[] = [];
  for (const height of heights) {
    spread.push(Math.min(height, (spread.at(-1) ?? Number.POSITIVE_INFINITY) - line));
  }
  return spread.map((height, i) => Math.max(height, bottom + (spread.length - 1 - i) * line));
}
