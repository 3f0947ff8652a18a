import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import { Queue, Worker } from "bullmq";
import type { Redis } from "ioredis";
import type { Config } from "../../../config/schema.js";
import { messageOf, UserError } from "../../../support/errors.js";
import type { Logger } from "../../../support/log.js";
import { connectRedis, describeRedis } from "../../../support/redis.js";
import { type Reply, takeReply } from "../../../support/thread.js";
import type { OpenRemoteWorkers } from "./build.js";
import type { Batch } from "./make-traces.js";
import type { TraceLine } from "./trace.js";

const queueName = "socbench-traces-v1";
const batchesUnderWay = 64;
const msBetweenLooks = 100;
const looksBetweenOffers = 20;
const secondsKept = 600;

/** A batch always comes out the same, so one that is made twice, or lost and made again, does no harm. */
interface TraceJob {
  batch: Batch;
  fingerprint: string;
  /** The key under which to leave the traces. */
  replyTo: string;
}

/** Has a build's traces made by the workers on a Redis queue. It fails now if Redis can't be reached. */
export async function traceQueue(url: string): Promise<OpenRemoteWorkers> {
  (await connectRedis(url)).disconnect();
  return async (fingerprint, { log, signal }) => {
    const redis = await connectRedis(url, log);
    const queue = new Queue<TraceJob>(queueName, { connection: redis }).on(
      "error",
      () => undefined,
    );
    const build = randomUUID();
    const awaited = new Set<string>();
    let isOpen = true;
    log?.info(`Waiting for workers: socbench worker --queue ${describeRedis(url)}`);

    /** Adding a job that is there does nothing, so offering it again only replaces what Redis has lost. */
    async function look(job: TraceJob, offers: boolean): Promise<Buffer | null> {
      const reply = await redis.getBuffer(job.replyTo);
      if (reply) await redis.del(job.replyTo);
      else if (offers)
        await queue.add("traces", job, {
          jobId: job.replyTo,
          removeOnComplete: true,
          removeOnFail: true,
        });
      return reply;
    }

    return {
      capacity: batchesUnderWay,
      async take(batch) {
        const job = { batch, fingerprint, replyTo: `${queueName}-${build}-${batch.from}` };
        awaited.add(job.replyTo);
        for (let looks = 0; isOpen && !signal?.aborted; looks++) {
          const stopped = sleep(msBetweenLooks);
          const packed =
            redis.status === "ready" &&
            (await look(job, looks % looksBetweenOffers === 0).catch(() => null));
          if (packed) {
            awaited.delete(job.replyTo);
            return takeReply(JSON.parse(gunzipSync(packed).toString()) as Reply<TraceLine[]>);
          }
          await stopped;
        }
        return [];
      },
      async close() {
        isOpen = false;
        if (redis.status === "ready")
          await Promise.allSettled([...awaited].map((id) => queue.remove(id)));
        if (redis.status === "ready") await queue.close();
        redis.disconnect();
      },
    };
  };
}

/** Makes batches of traces for the builds on the queue, one at a time, since each keeps a core busy. */
export function makeQueuedTraces(
  config: Config,
  redis: Redis,
  log: Logger | undefined,
  made: (count: number) => void,
): Worker {
  const agreed = new Set<string>();
  async function answer({ batch, fingerprint }: TraceJob): Promise<Reply<TraceLine[]>> {
    const { fingerprintOf, makeTraces } = await import("./make-traces.js");
    if (!agreed.has(fingerprint) && (await fingerprintOf(config, batch.recipe)) !== fingerprint) {
      throw new UserError(
        "its release, plugins or technique catalogue differ from this build's. Stop or mend it.",
      );
    }
    agreed.add(fingerprint);
    const done = await makeTraces(config, batch);
    made(done.length);
    return { done };
  }
  async function take(job: TraceJob): Promise<void> {
    const reply = await answer(job).catch((error) => ({
      refusal: `A worker can't make traces: ${messageOf(error)}`,
    }));
    await redis.set(job.replyTo, gzipSync(JSON.stringify(reply), { level: 1 }), "EX", secondsKept);
  }
  const consumer = new Worker<TraceJob>(queueName, ({ data }) => take(data), { connection: redis });
  return consumer.on("error", (error) => log?.debug(`Queue: ${error.message}`));
}
