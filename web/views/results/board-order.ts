import type { LeaderboardEntry } from "../../../src/results/leaderboard/leaderboard.js";

type Place = Pick<LeaderboardEntry, "label" | "section">;

/**
 * Rows in the leaderboard's order, without the ceilings whose figures only repeat an earlier
 * ceiling's.
 */
export function inBoardOrder<Row extends { label: string }>(
  rows: readonly Row[],
  entries: readonly Place[],
  figuresOf: (row: Row) => unknown,
): Row[] {
  const placeOf = (row: Row): number => entries.findIndex(({ label }) => label === row.label);
  const sorted = [...rows].sort((a, b) => placeOf(a) - placeOf(b));
  const marks = sorted.map((row) =>
    entries[placeOf(row)]?.section === "ceiling" ? JSON.stringify(figuresOf(row)) : null,
  );
  return sorted.filter((_, i) => marks[i] === null || marks.indexOf(marks[i] ?? null) === i);
}
