import type { Config } from "../../config/schema.js";
import type { Caveat } from "../../support/caveats.js";
import { UserError } from "../../support/errors.js";
import type { JsonObject } from "../../support/json.js";
import type { JobOptions } from "../../support/log.js";
import type { Case } from "../attempt.js";
import { dataPathOf, type StoredRun } from "../run/metadata.js";
import type { Mode } from "./options.js";

/** What a run records of its data. A track adds what its own parts need. */
export interface DataSet {
  /** Of all that can change a case or its answer. Runs compare only if they have the same. */
  hash: string;
  /** Its file or folder. */
  path: string;
  /** Copied into the run's folder, so it must hold no secret. */
  manifest: object;
  caveats: Caveat[];
  /** For `--mask`: a text that follows from the data, and is in no run file. */
  maskKey?: string;
}

/** The cases that a run is to play. */
export interface CaseChoice {
  /** The same request must give the same ids, in the same order, or the run can't be verified. */
  ids: string[];
  /** Of the sample, if one was drawn. */
  seed?: number;
  /** All else that changes what a contestant sees of a case, such as masking. */
  settings?: JsonObject;
  caveats?: Caveat[];
}

/** Cases that are ready to be played, without their answers. */
export interface OpenCases<View> {
  openCase(id: string): Case<View> | Promise<Case<View>>;
  /** May be called more than once. */
  close?(): void;
}

/** A run that is being planned or graded. */
export interface RunContext<Request> extends JobOptions {
  config: Config;
  request: Request & { mode: Mode; ablation: string };
  /** The values of the track's own options that a bundle may show. Given while a run is planned. */
  publicOptions?: JsonObject;
  /** The version of the track under which the run is played. */
  version: number;
  /** The run that is being resumed, graded or verified. */
  run?: StoredRun;
}

/** Where a track's cases come from. */
export interface DataSource<Request, Data extends DataSet, Cases> {
  /** What a data set is called, such as "index". */
  noun: string;
  /** How to get back one that is missing, such as "build it again from the same files". */
  howToRestore: string;
  /** Finds or makes the data that a request names. */
  choose(config: Config, request: Request, job: JobOptions): Data | Promise<Data>;
  open(path: string): Data | Promise<Data>;
  /** The options that name a data set, given its path or, for a stored one, its hash. */
  optionsFor(reference: string): Partial<Request>;
  chooseCases(data: Data, context: RunContext<Request>): CaseChoice | Promise<CaseChoice>;
  /** The ids come in the order of play, so cases can be read ahead. */
  openCases(data: Data, choice: CaseChoice, context: RunContext<Request>): Cases | Promise<Cases>;
  /** The names of its files whose bytes must be the same on a worker. Left out, all that its path holds. */
  files?(data: Data): string[];
}

/** Where a track keeps the data sets that it makes, each in a folder named by its hash. */
export interface DataRoot {
  /** Its key under `paths:` in the config. */
  key: string;
  /** The default, relative to the working folder. */
  folder: string;
}

export function dataRootPath(config: Config, root: DataRoot | undefined): string | undefined {
  return root && (config.paths[root.key] ?? root.folder);
}

/** The data that a run was played on: under the track's root if it is there, else where it lay at the time. */
export async function dataOfRun<Data extends DataSet>(
  source: Pick<DataSource<never, Data, unknown>, "noun" | "howToRestore" | "open">,
  run: StoredRun,
  root: string | undefined,
): Promise<Data> {
  const { run_id, dataset_hash } = run.metadata;
  const path = dataPathOf(run, root);
  const data = path === undefined ? undefined : await source.open(path);
  if (data?.hash === dataset_hash) return data;
  throw new UserError(
    `The data of run ${run_id}, the ${source.noun} ${dataset_hash}, is missing or changed: ${source.howToRestore}.`,
  );
}
