import { existsSync } from "node:fs";
import { join } from "node:path";
import { contestantId } from "../engine/contestant.js";
import { runFiles, type StoredRun } from "../engine/run/metadata.js";
import { compareText, countBy, groupBy } from "../support/collections.js";
import { UserError } from "../support/errors.js";
import { readJsonLines } from "../support/jsonl.js";
import type { GradedRow, Scoreboard, Weighted } from "./scoreboard.js";

/** The rows that count, by contestant id, in an order that doesn't depend on how the run was scheduled. */
export type RowsByContestant<Row> = Map<string, Weighted<Row>[]>;

/** Reads a run's graded attempts, or with `"floors"` those of the floors on the same cases. */
export async function readGradedRows<Row extends GradedRow>(
  run: StoredRun,
  { bulkyKeys, isWeightless }: Pick<Scoreboard<Row>, "bulkyKeys" | "isWeightless">,
  file: "graded" | "floors" = "graded",
): Promise<RowsByContestant<Row>> {
  const path = join(run.dir, runFiles[file]);
  if (!existsSync(path)) {
    const id = run.metadata.run_id;
    throw new UserError(
      `Run ${id} has no results yet: grade what it has so far with "socbench rescore ${id}".`,
    );
  }
  const rows: Weighted<Row>[] = [];
  for await (const row of readJsonLines<Row>(path)) {
    if (row.outcome === "error") continue;
    // Blanked, not deleted: deleting a key would turn every row into a hash table.
    for (const key of bulkyKeys) if (key in row) Object.assign(row, { [key]: undefined });
    rows.push(Object.assign(row, { weight: 1 }));
  }
  rows.sort((a, b) => compareText(a.case_id, b.case_id) || a.repeat - b.repeat);
  const groups = [...groupBy(rows, contestantId)].sort(([a], [b]) => compareText(a, b));
  for (const [, group] of groups) {
    const tries = countBy(group, (row) => row.case_id);
    for (const row of group)
      row.weight = isWeightless?.(row) ? 0 : 1 / (tries.get(row.case_id) ?? 1);
  }
  return new Map(groups);
}
