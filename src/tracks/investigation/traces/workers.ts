import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { Config } from "../../../config/schema.js";
import type { Logger } from "../../../support/log.js";
import { pipelined, ThreadPool } from "../../../support/thread.js";
import { checkLines } from "./check/check-lines.js";
import { makeTraces } from "./make-traces.js";

export const jobs = { make: makeTraces, check: checkLines };
export type JobName = keyof typeof jobs;
export type Input<Name extends JobName> = Parameters<(typeof jobs)[Name]>[1];
export type Output<Name extends JobName> = Awaited<ReturnType<(typeof jobs)[Name]>>;

/** Runs one job, a batch at a time: in this thread, in other threads, or on a queue. */
export interface Workers<Name extends JobName> {
  /** How many batches may be under way. */
  capacity: number;
  take(batch: Input<Name>): Promise<Output<Name>>;
  close(): Promise<void>;
}

export function runJob<Name extends JobName>(
  name: Name,
  config: Config,
  batch: Input<Name>,
): Promise<Output<Name>> {
  return jobs[name](config, batch as never) as Promise<Output<Name>>;
}

/** Episodes are short-lived objects, and in a large young generation they are cheap to collect. */
const heapLimits = { maxYoungGenerationSizeMb: 96 };

/** How many threads to start. With none, the work is done in this one. */
export function threadsFor(
  config: Config,
  asked: number | undefined,
  batchCount: number,
  log?: Logger,
): number {
  if (batchCount <= 1) return 0;
  if (config.plugins.length === 0) return Math.min(asked ?? availableParallelism(), batchCount);
  log?.info("Plugins are loaded in one thread only, so this runs on one core.");
  return 0;
}

export function localWorkers<Name extends JobName>(
  name: Name,
  config: Config,
  size: number,
): Workers<Name> {
  if (size === 0) {
    return {
      capacity: 1,
      async take(batch): Promise<Output<Name>> {
        // Lets a signal such as Ctrl-C be handled between batches.
        await setImmediate();
        return await runJob(name, config, batch);
      },
      async close() {},
    };
  }
  const entry = new URL("./worker-thread.js", import.meta.url);
  const pool = new ThreadPool(size, entry, { name, config }, heapLimits);
  return {
    capacity: 3 * size,
    take: (batch) => pool.leastBusy().run(batch),
    close: () => pool.close(),
  };
}

/** Gives each batch's result in order, and then closes the workers. */
export async function* runInOrder<Name extends JobName>(
  workers: Workers<Name>,
  batches: Iterable<Input<Name>> | AsyncIterable<Input<Name>>,
): AsyncGenerator<Output<Name>> {
  try {
    yield* pipelined(batches, workers.capacity, workers.take);
  } finally {
    await workers.close();
  }
}
