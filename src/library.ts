import { loadConfig as readConfig } from "./config/load-config.js";
import type { Config } from "./config/schema.js";
import type { OpenExecutor } from "./engine/run/executor.js";
import { findRun } from "./engine/run/metadata.js";
import type { RunOptions } from "./engine/run/session.js";
import { loadPlugins } from "./plugins.js";
import { type CompareOptions, type Comparison, compareRuns } from "./results/compare/compare.js";
import { findSide } from "./results/compare/sides.js";
import { buildLeaderboard, type Leaderboard, type LeaderboardOptions } from "./results/leaderboard/build.js";
import { playRun, type RunOrder, type RunResult, rescoreRun } from "./results/play-run.js";
import type { JobOptions } from "./support/log.js";
import type { DetectionRequest } from "./tracks/detection/plan.js";
import { relabelRun } from "./tracks/detection/relabel-run.js";
import { detectionTrack } from "./tracks/detection/track.js";
import type { InvestigationRequest } from "./tracks/investigation/plan.js";
import { investigationTrack } from "./tracks/investigation/track.js";
import { tracks } from "./tracks.js";

// Wherever these take a run, it is an id, a unique prefix, a folder, or "latest".

/** The defaults, overlaid by a file and then by `overrides`, with the plugins that they name loaded. */
export async function loadConfig(file?: string, overrides?: object): Promise<Config> {
  return loadPlugins(readConfig(file, overrides));
}

/** The detection track: `socbench run`. */
export function run(config: Config, order: RunOrder<DetectionRequest> = {}, options?: RunOptions): Promise<RunResult> {
  return playRun(detectionTrack, config, order, options);
}

/** The investigation track: `socbench investigate`. */
export function investigate(
  config: Config,
  order: RunOrder<InvestigationRequest> = {},
  options?: RunOptions,
): Promise<RunResult> {
  return playRun(investigationTrack, config, order, options);
}

/** Grades a run's journal again, with no call. `labels` is a file of label rules to grade it by. */
export async function rescore(
  config: Config,
  reference: string,
  options?: JobOptions & { labels?: string },
): Promise<RunResult> {
  const stored = findRun(config, reference);
  if (options?.labels !== undefined) return relabelRun(config, stored, options.labels, options);
  return rescoreRun(tracks.get(stored.metadata.track), config, stored, options);
}

export async function leaderboard(
  config: Config,
  references: readonly [string, ...string[]],
  options?: LeaderboardOptions,
): Promise<Leaderboard> {
  const runs = references.map((reference) => findRun(config, reference));
  return buildLeaderboard(tracks.get(runs[0]?.metadata.track ?? "").scoreboard, runs, options);
}

/** Each side is a run, or `RUN:provider/persona`. */
export async function compare(
  config: Config,
  baseline: string,
  candidate: string,
  options?: CompareOptions,
): Promise<Comparison> {
  const a = findSide(config, baseline);
  return compareRuns(tracks.get(a.run.metadata.track).scoreboard, [a, findSide(config, candidate)], options);
}

/** For `RunOptions.venue`: has the attempts played by the workers on a Redis server. */
export async function queueVenue(url: string): Promise<OpenExecutor> {
  return (await import("./serve/queue/coordinator.js")).queueVenue(url);
}
