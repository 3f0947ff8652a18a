import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../config/schema.js";
import { describeContestant } from "../engine/contestant.js";
import { readJournal } from "../engine/journal/journal-file.js";
import { finalRecords, observed } from "../engine/journal/records.js";
import { RunState } from "../engine/journal/run-state.js";
import type { RunRequest } from "../engine/plan/options.js";
import { playOutsideRun } from "../engine/play-attempt.js";
import { runFiles, type StoredRun } from "../engine/run/metadata.js";
import { jsonLinesSource, withDatabase, writeParquet } from "../support/database.js";
import { IncompleteError, UserError } from "../support/errors.js";
import { fileFault, writeJson } from "../support/files.js";
import { JsonlWriter } from "../support/jsonl.js";
import type { JobOptions } from "../support/log.js";
import {
  gradedRowBase,
  modelCallColumns,
  modelCallRow,
  type NamedRecord,
  renderingRow,
  toolCallRows,
} from "./attempt-rows.js";
import { AttemptTotals } from "./attempt-totals.js";
import { readGradedRows } from "./graded-rows.js";
import { storeLeaderboard } from "./leaderboard/stored.js";
import { storeReliability } from "./reliability/stored.js";
import { ReliabilityTally } from "./reliability/tally.js";
import type { GradedRow } from "./scoreboard.js";
import { type Findings, type RunSummary, summarize } from "./summary.js";
import type { Grader, Track } from "./track.js";

/** Writes every file of a run that follows from its journal. */
export async function deriveResults<Request extends RunRequest, Row extends GradedRow, View>(
  track: Track<Request, Row, View>,
  config: Config,
  run: StoredRun,
  job: JobOptions,
): Promise<RunSummary> {
  const { dir, metadata } = run;
  const grader = await track.grader(config, run);
  try {
    const { state, totals, reliability } = await writeRows(grader, run, job);
    const source = jsonLinesSource(join(dir, runFiles.modelCalls), modelCallColumns);
    await withDatabase((database) =>
      writeParquet(database, `SELECT * FROM ${source}`, join(dir, runFiles.modelCallsParquet)),
    );
    await grader.writeFiles?.();
    const { scoreboard } = track;
    const rows = await readGradedRows(run, scoreboard);
    const summary = summarize({
      metadata,
      graderVersion: track.version,
      state,
      totals,
      reliability,
      scoreboard,
      rows,
    });
    storeReliability(run, reliability);
    // A reader builds a missing leaderboard for itself, but would trust one that is out of date.
    rmSync(join(dir, runFiles.leaderboard), { force: true });
    writeJson(join(dir, runFiles.summary), summary);
    await storeLeaderboard(scoreboard, run);
    return summary;
  } catch (error) {
    const fault = fileFault(error);
    if (fault === undefined) throw error;
    throw new IncompleteError(
      `Can't write the results in ${dir}: ${fault}. The journal is safe: mend that, then run "socbench rescore ${metadata.run_id}".`,
    );
  } finally {
    grader.close();
  }
}

async function writeRows<Row extends GradedRow, View>(
  grader: Grader<Row, View>,
  { dir, metadata }: StoredRun,
  job: JobOptions,
): Promise<Pick<Findings<Row>, "state" | "totals" | "reliability">> {
  const open = (file: keyof typeof runFiles): JsonlWriter =>
    new JsonlWriter(join(dir, runFiles[file]));
  const files = {
    renderings: open("renderings"),
    graded: open("graded"),
    floors: open("floors"),
    modelCalls: open("modelCalls"),
    toolCalls: open("toolCalls"),
  };
  const totals = new Map(
    metadata.contestants.map((contestant) => [contestant.id, new AttemptTotals(contestant)]),
  );
  const floors = grader.floors.map((floor) => ({ floor, contestant: describeContestant(floor) }));
  const cases = new Set<string>();
  const state = new RunState();
  const tally = new ReliabilityTally(metadata.contestants);

  async function grade(
    file: JsonlWriter,
    { record, contestant }: Omit<NamedRecord, "unitId">,
  ): Promise<NamedRecord> {
    const graded = await grader.grade(record, contestant);
    const named = { record, contestant, unitId: graded.eval_unit_id ?? record.started.case_id };
    file.write({ ...gradedRowBase(named), ...graded });
    return named;
  }

  for await (const record of finalRecords(
    observed(readJournal(join(dir, runFiles.journal)), state, tally),
  )) {
    const own = totals.get(record.started.contestant);
    if (!own)
      throw new UserError(
        `The journal in ${dir} names ${record.started.contestant}, which ${runFiles.metadata} doesn't list.`,
      );
    own.take(record);
    const named = await grade(files.graded, { record, contestant: own.contestant });
    files.renderings.write(renderingRow(named));
    for (const turn of record.turns) {
      files.modelCalls.write(modelCallRow(named, turn));
      for (const row of toolCallRows(named, turn)) files.toolCalls.write(row);
    }

    if (cases.has(record.started.case_id)) continue;
    cases.add(record.started.case_id);
    const work = await grader.openCase(record.started.case_id);
    for (const { floor, contestant } of floors)
      await grade(files.floors, { record: await playOutsideRun(floor, work), contestant });
    job.onProgress?.({ done: cases.size, total: metadata.case_count, note: "graded" });
  }
  for (const file of Object.values(files)) file.close();
  return { state, totals: [...totals.values()], reliability: tally.finish() };
}
