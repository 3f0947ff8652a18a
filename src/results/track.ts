import type { Config } from "../config/schema.js";
import type { Case } from "../engine/attempt.js";
import type { Contestant, ContestantInfo } from "../engine/contestant.js";
import type { AttemptRecord } from "../engine/journal/records.js";
import type { RunRequest } from "../engine/plan/options.js";
import type { StoredRun } from "../engine/run/metadata.js";
import type { PlayableTrack } from "../engine/track.js";
import type { GradedRow, Scoreboard } from "./scoreboard.js";
import type { Sharing } from "./sharing.js";

/** The track's own keys of a row of `eval_units_summary.jsonl`. `eval_unit_id` defaults to the case's id. */
export type Grade<Row extends GradedRow> = Omit<Row, keyof GradedRow> & { eval_unit_id?: string };

/** Holds a run's truth: the only part of a track that compares answers with labels. */
export interface Grader<Row extends GradedRow, View> {
  grade(record: AttemptRecord, contestant: ContestantInfo): Grade<Row> | Promise<Grade<Row>>;
  /** Trivial contestants, played on each graded case so that every leaderboard has its reference rows. */
  floors: Contestant<View>[];
  openCase(id: string): Promise<Case<View>>;
  /** Writes the run files that only this track has, once the others stand. */
  writeFiles?(): Promise<void>;
  close(): void;
}

/** One kind of work to be benchmarked: how it is played, graded and shared. `defineTrack` makes one. */
export interface Track<
  Request extends RunRequest = RunRequest,
  Row extends GradedRow = GradedRow,
  View = unknown,
> extends PlayableTrack<Request, View> {
  /** Of its tools, prompts and grader. */
  readonly version: number;
  readonly ablations: readonly string[];
  readonly scoreboard: Scoreboard<Row>;
  /** `version` asks for an earlier grader, to check an earlier bundle's scores. */
  grader(config: Config, run: StoredRun, version?: number): Promise<Grader<Row, View>>;
  /** Loaded only for a report or a bundle. */
  sharing(): Promise<Sharing<Row, View>>;
}
