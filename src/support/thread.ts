import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { parentPort, type ResourceLimits, Worker } from "node:worker_threads";
import { UserError } from "./errors.js";

/** A worker doesn't inherit tsx's loader, so from source it registers its own. */
function startWorker(entry: URL, workerData: unknown, resourceLimits?: ResourceLimits): Worker {
  if (!import.meta.url.endsWith(".ts")) return new Worker(entry, { workerData, resourceLimits });
  const tsx = pathToFileURL(createRequire(import.meta.url).resolve("tsx/package.json"));
  const boot = `import { register } from ${JSON.stringify(new URL("dist/esm/api/index.mjs", tsx))};
    register(); await import(${JSON.stringify(entry.href.replace(/\.js$/, ".ts"))});`;
  return new Worker(new URL(`data:text/javascript,${encodeURIComponent(boot)}`), {
    workerData,
    resourceLimits,
    execArgv: [],
  });
}

/** An error loses its class when it leaves a thread, so a `UserError` is sent as text. */
export type Reply<Result> = { done: Result } | { refusal: string };

export function takeReply<Result>(reply: Reply<Result>): Result {
  if ("refusal" in reply) throw new UserError(reply.refusal);
  return reply.done;
}

/** A worker thread. It replies to tasks in the order in which they were sent. */
export class Thread {
  readonly waiting: { resolve(reply: never): void; reject(error: unknown): void }[] = [];
  readonly worker: Worker;
  private failure: unknown;

  constructor(worker: Worker) {
    const fail = (error: unknown): void => {
      this.failure ??= error;
      for (const { reject } of this.waiting.splice(0)) reject(this.failure);
    };
    this.worker = worker
      .on("message", (reply) => this.waiting.shift()?.resolve(reply as never))
      .on("error", fail)
      .on("exit", (code) => fail(new Error(`A thread ended early, with the code ${code}.`)));
  }

  /** The buffers in `transferList` are moved to the thread, not copied. */
  run<Result>(task: unknown, transferList: ArrayBuffer[] = []): Promise<Result> {
    return new Promise<Reply<Result>>((resolve, reject) => {
      if (this.failure) return reject(this.failure);
      this.worker.postMessage(task, transferList);
      this.waiting.push({ resolve, reject });
    }).then(takeReply);
  }
}

export class ThreadPool {
  readonly threads: readonly Thread[];

  /** `entry` names a compiled module that calls `handleTasks`. */
  constructor(size: number, entry: URL, workerData: unknown, limits?: ResourceLimits) {
    const start = (): Thread => new Thread(startWorker(entry, workerData, limits));
    this.threads = Array.from({ length: size }, start);
  }

  leastBusy(): Thread {
    const load = (thread: Thread): number => thread.waiting.length;
    return this.threads.reduce((best, next) => (load(next) < load(best) ? next : best));
  }

  async close(): Promise<void> {
    await Promise.all(this.threads.map(({ worker }) => worker.terminate()));
  }
}

/** A thread's own side: handles its tasks one after another. */
export function handleTasks<Task>(handle: (task: Task) => Promise<unknown>): void {
  async function reply(task: Task): Promise<void> {
    try {
      const done = await handle(task);
      const transferList = done instanceof Float64Array ? [done.buffer as ArrayBuffer] : [];
      parentPort?.postMessage({ done }, transferList);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      parentPort?.postMessage({ refusal: error.message });
    }
  }
  let last = Promise.resolve();
  parentPort?.on("message", (task: Task) => {
    last = last.then(() => reply(task));
  });
}

/** Gives the results in the order of the tasks, with no more than `capacity` of them under way. */
export async function* pipelined<Task, Result>(
  tasks: Iterable<Task> | AsyncIterable<Task>,
  capacity: number,
  run: (task: Task) => Promise<Result>,
): AsyncGenerator<Result> {
  const underWay: Promise<Result>[] = [];
  for await (const task of tasks) {
    const result = run(task);
    // A later task may fail before anything waits for it.
    result.catch(() => undefined);
    underWay.push(result);
    if (underWay.length >= capacity) yield await (underWay.shift() as Promise<Result>);
  }
  for (const result of underWay) yield await result;
}
