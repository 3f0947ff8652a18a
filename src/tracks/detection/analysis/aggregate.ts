import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../../../config/schema.js";
import { listRuns, runFiles, runFormatVersion, type StoredRun } from "../../../engine/run/metadata.js";
import { caveatsOf } from "../../../results/leaderboard/caveats.js";
import { commonCases, type Entrant, readEntrants } from "../../../results/leaderboard/entrants.js";
import type { RunSummary } from "../../../results/summary.js";
import { summarizeGroups, unique } from "../../../support/collections.js";
import { UserError } from "../../../support/errors.js";
import { readVersioned, writeJson } from "../../../support/files.js";
import type { JsonObject } from "../../../support/json.js";
import { round } from "../../../support/numbers.js";
import { ablations } from "../ablations.js";
import type { DetectionRow } from "../grading/row.js";
import { detectionScoreboard } from "../grading/scoreboard.js";
import { type AblationDelta, ablationDelta } from "./ablation-deltas.js";

type ByTagAndContestant<Value> = Record<string, Record<string, Value>>;

export type AblationSummary = {
  format_version: number;
  dataset_hash: string;
  sample_seed: number;
  /** The latest run of each ablation. `delta_details` names the runs behind each delta. */
  runs: Record<string, string>;
  missing_ablations: string[];
  /** Each contestant's `scoring` in its latest `main` run. */
  main_scoring: Record<string, JsonObject>;
  /** Main minus ablation, under `<tag>_to_main`. */
  deltas: ByTagAndContestant<Record<string, number | null>>;
  /** The same, with intervals. */
  delta_details: ByTagAndContestant<AblationDelta>;
  caveats: string[];
};

type Played = Entrant<DetectionRow>;

/** Compares the latest run of each ablation with `main`, and writes `ablation_summary.json`. */
export async function aggregateAblations(
  config: Config,
  datasetHash: string,
  seed = config.sampling.sample_seed,
): Promise<{ path: string; summary: AblationSummary }> {
  const { hash, runs } = gradedRuns(config, datasetHash, seed);
  const latestFirst: Played[] = [];
  for (const run of runs.toReversed()) {
    latestFirst.push(...(await readEntrants(detectionScoreboard, run)));
  }
  const played = latestFirst.filter(({ rows }) => rows.length > 0);
  const mains = played.filter((one) => tagOf(one) === "main");
  if (mains.length === 0) {
    throw new UserError(
      `No graded main run has data set ${hash} and seed ${seed}: make one with "socbench run --dataset-hash ${hash}".`,
    );
  }

  const details: AblationSummary["delta_details"] = {};
  const used: Played[] = [];
  const unmatched: string[] = [];
  const tags = unique(played.map(tagOf)).filter((tag) => tag !== "main");
  for (const tag of tags.sort()) {
    const ablated = played.filter((one) => tagOf(one) === tag);
    const deltas: Record<string, AblationDelta> = {};
    for (const id of unique(ablated.map((one) => one.id)).sort()) {
      const pair = latestPair(
        mains,
        ablated.filter((one) => one.id === id),
      );
      if (pair) deltas[id] = ablationDelta(...pair);
      else unmatched.push(`${id} has a ${tag} run, but no main run of the same model and mode with a unit in common.`);
      used.push(...(pair ?? []));
    }
    details[`${tag}_to_main`] = deltas;
  }

  const roundedValues = ({ figures }: AblationDelta) =>
    mapValues(figures, ({ value }) => (value === null ? null : round(value, 10)));
  const summary: AblationSummary = {
    format_version: 1,
    dataset_hash: hash,
    sample_seed: seed,
    runs: summarizeGroups(played, tagOf, ([latest]) => (latest as Played).run.metadata.run_id),
    missing_ablations: ablations.names().filter((tag) => tag !== "main" && !tags.includes(tag)),
    main_scoring: summarizeGroups(
      mains,
      ({ id }) => id,
      ([latest]) => scoringOf(latest as Played),
    ),
    deltas: mapValues(details, (ofTag) => mapValues(ofTag, roundedValues)),
    delta_details: details,
    caveats: [...unmatched, ...caveatsOf(unique(used.map(({ run }) => run)), used, "unit")],
  };
  const path = join(config.paths.ablations_root, hash, String(seed), "ablation_summary.json");
  writeJson(path, summary);
  return { path, summary };
}

/** Finds the data set by its runs, since its index may have been deleted. */
function gradedRuns(config: Config, prefix: string, seed: number): { hash: string; runs: StoredRun[] } {
  const detectionRuns = listRuns(config).filter(({ metadata }) => metadata.track === "detection");
  const all = detectionRuns.filter(({ dir }) => existsSync(join(dir, runFiles.summary)));
  const known = unique(all.map(({ metadata }) => metadata.dataset_hash));
  const [hash, another] = prefix === "" ? [] : known.filter((one) => one.startsWith(prefix));
  if (hash === undefined) {
    const advice = known.length > 0 ? `choose from ${known.join(", ")}` : 'start one with "socbench run"';
    throw new UserError(`No graded run in ${config.paths.runs_root} has the data set "${prefix}": ${advice}.`);
  }
  if (another !== undefined) {
    throw new UserError(`"${prefix}" matches more than one data set (${hash}, ${another}): give more of it.`);
  }
  const onDataSet = all.filter(({ metadata }) => metadata.dataset_hash === hash);
  return { hash, runs: onDataSet.filter(({ metadata }) => metadata.sample_seed === seed) };
}

function tagOf({ run }: Played): string {
  return run.metadata.ablation;
}

/** Both lists have the latest run first. */
function latestPair(mains: readonly Played[], ablated: readonly Played[]): [main: Played, ablated: Played] | undefined {
  for (const one of ablated) {
    const sameContestant = mains.filter(({ id, model }) => id === one.id && model === one.model);
    const { mode } = one.run.metadata;
    const comparable = sameContestant.filter(({ run }) => run.metadata.mode === mode);
    const main = comparable.find((candidate) => commonCases([candidate, one]).size > 0);
    if (main) return [main, one];
  }
  return undefined;
}

function scoringOf({ run, id }: Played): JsonObject {
  const summary = readVersioned<RunSummary>(join(run.dir, runFiles.summary), runFormatVersion);
  return summary.scoring[id] ?? {};
}

function mapValues<From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}
