import type { Config } from "../config/schema.js";
import type { RunRequest } from "../engine/plan/options.js";
import type { StoredRun } from "../engine/run/metadata.js";
import type { Plan, PlayableTrack } from "../engine/track.js";
import type { JsonObject } from "../support/json.js";
import type { JobOptions } from "../support/log.js";
import type { Example, Question, QuestionContext } from "./report/question.js";
import type { GradedRow } from "./scoreboard.js";
import type { Grader } from "./track.js";

/** A renaming of what is private in a track's data. Whoever has the data can make it again, and nobody else. */
export interface Mask {
  hide(text: string): string;
  reveal(text: string): string;
}

/** A stranger's run, set up again on this machine's copy of its data. */
export interface RecreatedRun<Row extends GradedRow, View> {
  /** Its sample is drawn anew, and its roles are as this machine has them. */
  plan: Plan<RunRequest, View>;
  /** The data's manifest, as the bundle should have it. */
  manifest: object;
  /** How the sample departs from the one that this machine would draw. */
  notes: string[];
  /** `version` asks for an earlier grader. */
  grader(version?: number): Promise<Grader<Row, View>>;
}

/** Where to look for a bundle's data, if it isn't stored here. */
export interface DataHints extends JobOptions {
  /** The files that it was played on. */
  data?: string;
  /** Where a suite's public files may be fetched from. */
  mirror?: string;
}

/** What reports and bundles need of a track. */
export interface Sharing<Row extends GradedRow = GradedRow, View = unknown> {
  /** The keys of a request that decide its cases. Throws a `UserError` if a stranger's makes no sense. */
  publicRequest(request: unknown): object;
  /** A manifest with no path, and nothing from which the mask could be made. */
  publicManifest(manifest: object): object;
  /**
   * The folder of the data with a bundle's hash: stored, made from the hints, or made again if it is built in.
   * Throws a `UserError` that says how to get it.
   */
  findData(config: Config, bundled: StoredRun, hints: DataHints): Promise<string>;
  maskOf(config: Config, run: StoredRun): Promise<Mask>;
  /** `claimed` is the manifest that the bundle has. */
  recreate(
    config: Config,
    run: StoredRun,
    claimed: JsonObject,
    track: PlayableTrack<RunRequest, View>,
  ): Promise<RecreatedRun<Row, View>>;
  /** For the default `recreate`: how a run's cases depart from the whole of its data. */
  notesOn?(run: StoredRun, manifest: object): string[];
  /** The buyer's questions that lead a report. */
  questions(inquiry: QuestionContext<Row>): Question[];
  /** Null if the attempt isn't of a kind that a report quotes. */
  exampleOf(row: Row): Example | null;
}
