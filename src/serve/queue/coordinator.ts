import { trace } from "@opentelemetry/api";
import { Queue } from "bullmq";
import type { Executor, ExecutorContext, OpenExecutor } from "../../engine/run/executor.js";
import type { Task } from "../../engine/run/tasks.js";
import { packageVersion } from "../../support/package-files.js";
import { connectRedis, describeRedis } from "../../support/redis.js";
import { counted } from "../../support/text.js";
import { Assignment } from "./assignment.js";
import { dataDigests } from "./data-digests.js";
import { type AttemptJob, queueName, timing } from "./protocol.js";
import { answerCalls, type CallHandlers } from "./remote-calls.js";
import { WorkerHealth } from "./worker-health.js";

/** How many of one provider's attempts may be queued or under way. Each worker's own settings limit its calls. */
const outstandingPerProvider = 512;

interface QueuedTask<View> {
  task: Task<View>;
  assignment: Assignment;
  fail(error: unknown): void;
}

/** Has a run's attempts played by the workers on a Redis queue. It fails now if Redis can't be reached. */
export async function queueVenue(url: string): Promise<OpenExecutor> {
  (await connectRedis(url)).disconnect();
  return (context) => coordinate(url, context);
}

async function coordinate<View>(
  url: string,
  context: ExecutorContext<View>,
): Promise<Executor<View>> {
  const { log, signal } = context.job;
  const redis = await connectRedis(url, log);
  const queue = new Queue<AttemptJob>(queueName, { connection: redis }).on(
    "error",
    () => undefined,
  );
  const queued = new Map<string, QueuedTask<View>>();
  const failAll = (error: unknown): void => {
    for (const { fail } of queued.values()) fail(error);
  };
  const health = new WorkerHealth();
  const digests = await dataDigests(context.plan);
  const channel = await answerCalls(redis, handlersFor(context, queued, health, digests), failAll);
  log?.info(`Waiting for workers: socbench worker --queue ${describeRedis(url)}`);

  /** Adding a job that is there does nothing, so this both queues new work and replaces what Redis has lost. */
  function offer(offered: QueuedTask<View>[]): void {
    if (offered.length === 0 || redis.status !== "ready") return;
    const jobs = offered.map(({ task: { label, caseId }, assignment }) => ({
      name: "attempt",
      data: { coordinator: channel.address, caseId, label },
      opts: {
        jobId: `${channel.address}-${label.attempt}-${assignment.generation}`,
        removeOnComplete: true,
        removeOnFail: true,
      },
    }));
    queue
      .addBulk(jobs)
      .catch((error: Error) =>
        log?.debug(`Queueing failed, and will be tried again: ${error.message}`),
      );
  }

  function review(): void {
    let lost = 0;
    for (const { task, assignment } of queued.values()) {
      // Silence while Redis is down says nothing of the workers.
      if (redis.status === "ready") lost += assignment.dropExpired();
      else assignment.renewLeases();
      const { provider, providerState } = task.contestant;
      providerState.stoppedBecause ??=
        redis.status === "ready" ? health.reasonToStop(provider) : null;
      if (signal?.aborted || providerState.stoppedBecause !== null) assignment.withdraw();
    }
    if (lost > 0)
      log?.warn(
        `A worker went silent during ${counted(lost, "attempt")}. Its open calls are booked in full, and the work is queued again.`,
      );
    offer([...queued.values()].filter(({ assignment }) => assignment.isWaiting));
  }
  const reviewing = setInterval(() => {
    try {
      review();
    } catch (error) {
      failAll(error);
    }
  }, timing.heartbeatMs);

  return {
    capacity: () => outstandingPerProvider,
    prepare: async (task) => (account) => {
      const assignment = new Assignment(account, context.journal);
      return new Promise<Awaited<Assignment["ended"]>>((resolve, fail) => {
        queued.set(task.label.attempt, { task, assignment, fail });
        offer([{ task, assignment, fail }]);
        void assignment.ended.then(resolve);
      }).finally(() => {
        queued.delete(task.label.attempt);
        account.close();
      });
    },
    async close() {
      clearInterval(reviewing);
      channel.close();
      // Lets the answer to the last worker go out, unless Redis is down.
      await new Promise(setImmediate);
      if (redis.status === "ready") await queue.close().then(() => redis.quit());
      redis.disconnect();
    },
  };
}

function handlersFor<View>(
  { run, trace: traceContext, job }: ExecutorContext<View>,
  queued: ReadonlyMap<string, QueuedTask<View>>,
  health: WorkerHealth,
  digests: Record<string, string>,
): CallHandlers {
  const assignmentOf = (attempt: string): Assignment | undefined => queued.get(attempt)?.assignment;
  return {
    describe({ worker }) {
      job.log?.info(`Worker ${worker} joined.`);
      health.hear(worker);
      const span = trace.getSpanContext(traceContext) ?? null;
      return {
        metadata: run.metadata,
        socbenchVersion: packageVersion(),
        dataDigests: digests,
        span,
      };
    },
    decline({ worker, reason }) {
      job.log?.warn(`Worker ${worker} can't take part: ${reason}`);
      return null;
    },
    playing({ attempt, delivery, worker }) {
      health.hear(worker);
      const entry = queued.get(attempt);
      if (job.signal?.aborted || entry?.task.contestant.providerState.stoppedBecause)
        entry?.assignment.withdraw();
      return entry?.assignment.hear(delivery) ?? false;
    },
    reserve: ({ attempt, delivery, call, usd }) =>
      assignmentOf(attempt)?.reserve(delivery, call, usd) ?? "unwanted",
    settle({ attempt, delivery, call, usd, estimated }) {
      assignmentOf(attempt)?.takeReservation(delivery, call)?.settle(usd, estimated);
      return null;
    },
    writeOff({ attempt, delivery, call, mayBeBilled }) {
      assignmentOf(attempt)?.takeReservation(delivery, call)?.writeOff(mayBeBilled);
      return null;
    },
    finish({ attempt, delivery, worker, events, stoppedBecause }) {
      const entry = queued.get(attempt);
      const provider = entry?.task.contestant.provider;
      if (
        provider &&
        stoppedBecause !== null &&
        health.noteStopped(worker, provider, stoppedBecause)
      )
        job.log?.warn(
          `Worker ${worker} stopped calling ${provider}, and left it to the others: ${stoppedBecause}`,
        );
      entry?.assignment.finish(delivery, events);
      return null;
    },
  };
}
