import { hostname } from "node:os";
import { Worker } from "bullmq";
import type { Config } from "../../config/schema.js";
import { messageOf } from "../../support/errors.js";
import type { JobOptions } from "../../support/log.js";
import { connectRedis, describeRedis } from "../../support/redis.js";
import { tracks } from "../../tracks.js";
import { type JoinedRun, joinRun } from "./join-run.js";
import { playDelivery } from "./play-delivery.js";
import { type AttemptJob, queueName } from "./protocol.js";
import { CoordinatorGone, openCaller } from "./remote-calls.js";

/** A run from which no job has come for this long is let go of, with its data. */
const idleRunMs = 60_000;

export interface WorkerOptions {
  /** The address of Redis. */
  queue: string;
  /** How many attempts to play at once. A provider's `max_concurrency` still limits its calls from this worker. */
  concurrency?: number;
}

/** How many of each thing a worker made, by its noun: `attempt`, and those of the tracks' other jobs. */
export type WorkDone = Record<string, number>;

/** Plays attempts from a queue until `job.signal` aborts, then finishes those under way. It fails on a run that it can't play. */
export async function runWorker(
  config: Config,
  { queue, concurrency = 6 }: WorkerOptions,
  job: JobOptions = {},
): Promise<WorkDone> {
  const { log, signal } = job;
  const worker = `${hostname()}:${process.pid}`;
  const redis = await connectRedis(queue, log);
  const caller = await openCaller(redis);
  const runs = new Map<string, { joined: Promise<JoinedRun>; playing: number; usedAt: number }>();
  const otherJobs = tracks.all().flatMap(({ workerJobs }) => workerJobs ?? []);
  const done: WorkDone = {
    attempt: 0,
    ...Object.fromEntries(otherJobs.map(({ noun }) => [noun, 0])),
  };
  const count = (noun: string, more: number): void => {
    done[noun] = (done[noun] ?? 0) + more;
  };

  async function join(coordinator: string): Promise<JoinedRun> {
    const described = await caller.call(coordinator, "describe", { worker });
    try {
      const run = await joinRun(config, described, log);
      log?.info(`Joined run ${run.metadata.run_id}.`);
      return run;
    } catch (error) {
      await caller.call(coordinator, "decline", { worker, reason: messageOf(error) });
      throw error;
    }
  }

  function release(idleMs: number): void {
    for (const [coordinator, { joined, playing, usedAt }] of runs) {
      if (playing > 0 || Date.now() - usedAt < idleMs) continue;
      runs.delete(coordinator);
      joined.then(
        ({ plan }) => plan.close(),
        () => undefined,
      );
    }
  }

  async function take(data: AttemptJob): Promise<void> {
    const run = runs.get(data.coordinator) ?? {
      joined: join(data.coordinator),
      playing: 0,
      usedAt: 0,
    };
    runs.set(data.coordinator, run);
    run.playing++;
    try {
      if (await playDelivery(caller, await run.joined, data, worker)) count("attempt", 1);
    } catch (error) {
      if (!(error instanceof CoordinatorGone)) throw error;
      log?.debug("Dropped a job of a run that is no longer going.");
    } finally {
      run.playing--;
      run.usedAt = Date.now();
    }
  }

  const releasing = setInterval(() => release(idleRunMs), idleRunMs);
  const otherConsumers = await Promise.all(
    otherJobs.map(({ noun, start }) => start(config, redis, log, (made) => count(noun, made))),
  );
  let consumer: Worker<AttemptJob> | undefined;
  try {
    await new Promise<void>((stop, fail) => {
      consumer = new Worker<AttemptJob>(queueName, ({ data }) => take(data).catch(fail), {
        connection: redis,
        concurrency,
      });
      consumer.on("error", (error) => log?.debug(`Queue: ${error.message}`));
      log?.info(`Worker ${worker} is waiting for work on ${describeRedis(queue)}.`);
      if (signal?.aborted) stop();
      signal?.addEventListener("abort", () => stop(), { once: true });
    });
  } finally {
    await Promise.all(
      [consumer, ...otherConsumers].map((one) => one?.close(redis.status !== "ready")),
    );
    clearInterval(releasing);
    release(0);
    caller.close();
    redis.disconnect();
  }
  return done;
}
