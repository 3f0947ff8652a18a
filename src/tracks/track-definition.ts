import type { Command } from "commander";
import type { Redis } from "ioredis";
import type { PersonaDefinition } from "../config/prompts.js";
import type { Config } from "../config/schema.js";
import type { DataSet, OpenCases, RunContext } from "../engine/plan/data-source.js";
import type { Options, OptionValues, RunRequest } from "../engine/plan/options.js";
import type { PlayDefinition } from "../engine/plan/plan-run.js";
import type { StoredRun } from "../engine/run/metadata.js";
import type { Tool } from "../engine/tool.js";
import type { RunResult } from "../results/play-run.js";
import type { GradedRow, Scoreboard } from "../results/scoreboard.js";
import type { Sharing } from "../results/sharing.js";
import type { Grader, Track } from "../results/track.js";
import type { Lazy } from "../support/lazy.js";
import type { JobOptions, Logger } from "../support/log.js";
import type { Display } from "./display.js";

export type RequestOf<Shape extends Options> = RunRequest & OptionValues<Shape>;

/** Only `required` must be given. */
type Mostly<Whole, Required extends keyof Whole> = Pick<Whole, Required> & Partial<Whole>;

export interface GradingContext<Request, Data, Cases> extends RunContext<Request> {
  run: StoredRun;
  data: Data;
  /** The run's cases, as its contestants had them. They are opened once, and closed with the grader. */
  openCases(): Promise<Cases>;
  /** The version of the grader that is wanted: today's, unless an earlier bundle is being checked. */
  graderVersion: number;
}

/** What a command prints: `json` with `--json`, else `text`. */
export interface Printout {
  json: object;
  text: string;
}

/** Work other than attempts that `socbench worker` takes from its queue. */
export interface WorkerJobs {
  /** What it makes, such as "trace". */
  noun: string;
  start(
    config: Config,
    redis: Redis,
    log: Logger | undefined,
    onMade: (count: number) => void,
  ): Promise<{ close(force: boolean): Promise<void> }>;
}

/** All that a track is. It needs `name`, `data`, `answer`, `grader`, `scoreboard`, a prompt and a persona. */
export interface TrackDefinition<
  Shape extends Options = Options,
  Data extends DataSet = DataSet,
  Cases extends OpenCases<View> = OpenCases<never>,
  View = unknown,
  Row extends GradedRow = GradedRow,
> extends PlayDefinition<RequestOf<Shape>, Data, Cases, View> {
  /** Left out, it is the track's name. */
  command?: string;
  /** A line for `--help`. */
  description?: string;
  /** Printed at the end of its command's help. */
  help?: string;
  options?: Shape;
  /** They become defaults under `agent.personas`. Left out, the track's personas are those in the shipped config. */
  personas?: readonly (Mostly<Omit<PersonaDefinition, "track">, "name"> & { prompt?: string })[];
  /** Takes a plugin's tool, where `tools` is a function. */
  addTool?(tool: Tool<View>): void;

  /** Left out of what it gives, `floors` are the contestants of that kind, and cases are opened as for play. */
  grader(
    context: GradingContext<RequestOf<Shape>, Data, Cases>,
  ): Mostly<Grader<Row, View>, "grade"> | Promise<Mostly<Grader<Row, View>, "grade">>;
  scoreboard: Mostly<Scoreboard<Row>, "metrics" | "succeeded">;
  /** How the explorer shows it. */
  display?: Partial<Display<Row>>;
  /** How reports and bundles treat it. */
  sharing?: Lazy<Partial<Sharing<Row, View>>>;

  /** Says whether a data set can tell contestants apart. Left out, the floors and the oracle are played. */
  audit?(config: Config, request: RequestOf<Shape>, job: JobOptions): Promise<Printout>;
  /** The request of a small run on synthetic data, which costs nothing. Left out, the demo passes the track by. */
  demo?(config: Config, job: JobOptions): RequestOf<Shape> | Promise<RequestOf<Shape>>;
  /** For `rescore --labels`: grades a run by a file of other labels. */
  relabel?(
    track: Track,
    config: Config,
    run: StoredRun,
    labels: string,
    job: JobOptions,
  ): Promise<RunResult>;
  /** Adds the commands that only this track has, such as one that makes its data. */
  commands?: readonly ((program: Command) => void)[];
  workerJobs?: WorkerJobs;
}
