import { loadConfig } from "../config/load-config.js";
import type { Config } from "../config/schema.js";
import { findRun } from "../engine/run/metadata.js";
import type { RunRequest, Track } from "../engine/track.js";
import { loadPlugins } from "../plugins.js";
import { dryRun, playRun, type RunOrder } from "../results/play-run.js";
import { UserError } from "../support/errors.js";
import { stableJson } from "../support/json.js";
import type { Logger } from "../support/log.js";
import type { Invocation, Output } from "./action.js";
import { untilInterrupted } from "./interrupt.js";
import { dryRunOutput, runOutput } from "./run-output.js";

export type PlayFlags = RunOrder<RunRequest> & { dryRun?: boolean; queue?: string };

/** What `run` and `investigate` do with their flags. */
export async function play(
  track: Track,
  { flags, globals, config: current, job }: Invocation<PlayFlags>,
): Promise<Output> {
  const { dryRun: isDry, queue, ...order } = flags;
  const config =
    order.resume === undefined ? current : await loadPlugins(configToResume(current, order, globals.config, job.log));
  if (isDry) return dryRunOutput(await dryRun(track, config, order, job));
  const venue =
    queue === undefined ? undefined : await (await import("../serve/queue/coordinator.js")).queueVenue(queue);
  const result = await untilInterrupted(job.log, (signal) => playRun(track, config, order, { ...job, signal, venue }));
  return runOutput(track, result);
}

/** A run goes on under the config file that it began with, unless another is named. */
function configToResume(current: Config, order: RunOrder<RunRequest>, file: string | undefined, log: Logger): Config {
  const { resume = "", reuse: _reuse, costBudgetUsd: _budget, ...others } = order;
  const { dir, metadata } = findRun(current, resume);
  const began = metadata.request as Record<string, unknown>;
  const differing = Object.entries(others).filter(([key, value]) => stableJson(value) !== stableJson(began[key]));
  const names = differing.map(([key]) => `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`);
  if (names.length > 0)
    log.warn(
      `A resumed run keeps what it began with, so this is ignored: ${names.join(", ")}. To widen a run, use --reuse.`,
    );
  order.resume = dir;
  if (file !== undefined || metadata.config_file === null) return current;
  try {
    return loadConfig(metadata.config_file);
  } catch (error) {
    throw error instanceof UserError
      ? new UserError(`${error.message} The run began with that file; name another with --config.`)
      : error;
  }
}
