import { trace } from "@opentelemetry/api";
import { Queue } from "bullmq";
import type { Executor, ExecutorContext, OpenExecutor } from "../../engine/run/executor.js";
import type { Task } from "../../engine/run/tasks.js";
import { counted } from "../../support/text.js";
import { Assignment } from "./assignment.js";
import { type AttemptJob, queueName, timing } from "./protocol.js";
import { connectRedis, describeRedis } from "./redis.js";
import { answerCalls, type CallHandlers } from "./remote-calls.js";

/** How many of one provider's attempts may be queued or under way. Each worker's own settings limit its calls. */
const outstandingPerProvider = 512;

interface Out<View> {
  task: Task<View>;
  assignment: Assignment;
  fail(error: unknown): void;
}

/** Has a run's attempts played by the workers on a Redis queue. It fails now if Redis can't be reached. */
export async function queueVenue(url: string): Promise<OpenExecutor> {
  (await connectRedis(url)).disconnect();
  return (order) => coordinate(url, order);
}

async function coordinate<View>(url: string, order: ExecutorContext<View>): Promise<Executor<View>> {
  const { log, signal } = order.job;
  const redis = await connectRedis(url, log);
  const queue = new Queue<AttemptJob>(queueName, { connection: redis }).on("error", () => undefined);
  const out = new Map<string, Out<View>>();
  const failAll = (error: unknown): void => {
    for (const { fail } of out.values()) fail(error);
  };
  const mailbox = await answerCalls(redis, handlersFor(order, out), failAll);
  log?.info(`Waiting for workers: socbench worker --queue ${describeRedis(url)}`);

  /** Adding a job that is there does nothing, so this both queues new work and replaces what Redis has lost. */
  function offer(offered: Out<View>[]): void {
    if (offered.length === 0 || redis.status !== "ready") return;
    const jobs = offered.map(({ task: { label, caseId }, assignment }) => ({
      name: "attempt",
      data: { coordinator: mailbox.address, caseId, label },
      opts: {
        jobId: `${mailbox.address}-${label.attempt}-${assignment.generation}`,
        removeOnComplete: true,
        removeOnFail: true,
      },
    }));
    queue
      .addBulk(jobs)
      .catch((error: Error) => log?.debug(`Queueing failed, and will be tried again: ${error.message}`));
  }

  function review(): void {
    let lost = 0;
    for (const { task, assignment } of out.values()) {
      // Silence while Redis is down says nothing of the workers.
      if (redis.status === "ready") lost += assignment.dropSilent();
      else assignment.excuseSilence();
      if (signal?.aborted || task.contestant.providerState.stoppedBecause !== null) assignment.withdraw();
    }
    if (lost > 0)
      log?.warn(
        `A worker went silent during ${counted(lost, "attempt")}. Its open calls are booked in full, and the work is queued again.`,
      );
    offer([...out.values()].filter(({ assignment }) => assignment.isWaiting));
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
    async prepare() {},
    play(task, account) {
      const assignment = new Assignment(account, order.journal);
      return new Promise<Awaited<Assignment["ended"]>>((resolve, fail) => {
        out.set(task.label.attempt, { task, assignment, fail });
        offer([{ task, assignment, fail }]);
        void assignment.ended.then(resolve);
      }).finally(() => {
        out.delete(task.label.attempt);
        account.close();
      });
    },
    async close() {
      clearInterval(reviewing);
      mailbox.close();
      // Lets the answer to the last worker go out, unless Redis is down.
      await new Promise(setImmediate);
      if (redis.status === "ready") await queue.close().then(() => redis.quit());
      redis.disconnect();
    },
  };
}

function handlersFor<View>(
  { run, trace: context, job }: ExecutorContext<View>,
  out: ReadonlyMap<string, Out<View>>,
): CallHandlers {
  const assignmentOf = (attempt: string): Assignment | undefined => out.get(attempt)?.assignment;
  return {
    describe({ worker }) {
      job.log?.info(`Worker ${worker} joined.`);
      return { metadata: run.metadata, span: trace.getSpanContext(context) ?? null };
    },
    decline({ worker, reason }) {
      job.log?.warn(`Worker ${worker} can't take part: ${reason}`);
      return null;
    },
    playing({ attempt, delivery }) {
      const entry = out.get(attempt);
      if (job.signal?.aborted || entry?.task.contestant.providerState.stoppedBecause) entry?.assignment.withdraw();
      return entry?.assignment.hear(delivery) ?? false;
    },
    reserve: ({ attempt, delivery, call, usd }) => assignmentOf(attempt)?.reserve(delivery, call, usd) ?? "unwanted",
    settle({ attempt, delivery, call, usd, estimated }) {
      assignmentOf(attempt)?.takeReservation(delivery, call)?.settle(usd, estimated);
      return null;
    },
    writeOff({ attempt, delivery, call, mayBeBilled }) {
      assignmentOf(attempt)?.takeReservation(delivery, call)?.writeOff(mayBeBilled);
      return null;
    },
    finish({ attempt, delivery, events, stoppedBecause }) {
      const entry = out.get(attempt);
      if (entry && stoppedBecause !== null && entry.task.contestant.providerState.stoppedBecause === null) {
        entry.task.contestant.providerState.stoppedBecause = stoppedBecause;
        job.log?.warn(`Stopped calling ${entry.task.contestant.provider}: ${stoppedBecause}`);
      }
      entry?.assignment.finish(delivery, events);
      return null;
    },
  };
}
