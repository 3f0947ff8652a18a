import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import {
  type ChildReply,
  type ChildRequest,
  type OpenRequest,
  outOfMemoryMark,
  type QueryRequest,
  type QueryRows,
} from "./query-protocol.js";

export interface QueryLimits {
  seconds: number;
  /** On top of the loaded tables. */
  memoryMiB: number;
}

export const usualQueryLimits: QueryLimits = { seconds: 10, memoryMiB: 1024 };

/** A query that is no valid SELECT, or that passed a limit. The next query works as usual. */
export class QueryError extends Error {
  override readonly name = "QueryError";
  readonly kind: "invalid" | "time" | "memory";

  constructor(kind: QueryError["kind"], message: string) {
    super(message);
    this.kind = kind;
  }
}

/** The child crashed, or something else killed it. The next query works as usual. */
export class QueryProcessEndedError extends Error {
  override readonly name = "QueryProcessEndedError";
}

/**
 * Runs untrusted SQL over an events table. DuckDB can't interrupt every function, so it runs in a child process that
 * is killed at a limit, and started again for the next query. The child can open no file, and has no environment.
 */
export class QueryProcess {
  private readonly opening: OpenRequest;
  private readonly limits: QueryLimits;
  private readonly outOfMemory = new WeakSet<ChildProcess>();
  private readonly lastPrepared = new WeakMap<ChildProcess, string>();
  private child: ChildProcess | undefined;
  private lastQuery: Promise<unknown> = Promise.resolve();

  /** `path` is from `writeEventsTable`. `setup` is trusted SQL, which may add tables. Nothing starts until a query. */
  constructor(path: string, options: { setup?: readonly string[]; limits?: QueryLimits } = {}) {
    const { setup = [], limits = usualQueryLimits } = options;
    this.opening = { path, setup, queryMemoryMiB: limits.memoryMiB };
    this.limits = limits;
  }

  /**
   * Queries take turns, and the clock of each starts with its turn. Throws a `QueryError`. `prepare` is trusted SQL
   * that makes a table for the query. It runs first, unless it was the last of its kind to run.
   */
  query(sql: string, maxRows: number, prepare?: string): Promise<QueryRows> {
    const result = this.lastQuery.then(() => this.run({ sql, maxRows }, prepare));
    this.lastQuery = result.catch(() => undefined);
    return result;
  }

  close(): void {
    this.child?.kill("SIGKILL");
    this.child = undefined;
  }

  private async run(request: QueryRequest, prepare: string | undefined): Promise<QueryRows> {
    const child = this.child ?? (await this.start());
    if (prepare !== undefined) await this.prepare(child, prepare);
    const reply = await this.ask(child, request, this.limits.seconds);
    if (reply.kind === "invalid") throw new QueryError("invalid", reply.message);
    if (reply.kind !== "rows") throw new Error("The query process answered out of turn.");
    return { columns: reply.columns, rows: reply.rows, hasMore: reply.hasMore };
  }

  private async prepare(child: ChildProcess, statement: string): Promise<void> {
    if (this.lastPrepared.get(child) === statement) return;
    const reply = await this.ask(child, { statement }, null);
    if (reply.kind === "invalid")
      throw new Error(`A query's table can't be prepared: ${reply.message}`);
    this.lastPrepared.set(child, statement);
  }

  private async start(): Promise<ChildProcess> {
    const isSource = import.meta.url.endsWith(".ts");
    const entry = new URL(`./query-child.${isSource ? "ts" : "js"}`, import.meta.url);
    const child = fork(fileURLToPath(entry), {
      env: {},
      execArgv: isSource
        ? ["--import", pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href]
        : [],
      stdio: ["ignore", "pipe", "ignore", "ipc"],
    });
    this.child = child;
    child.stdout?.on(
      "data",
      (text) => String(text).includes(outOfMemoryMark) && this.outOfMemory.add(child),
    );
    child.once("exit", () => {
      if (this.child === child) this.child = undefined;
    });
    const reply = await this.ask(child, this.opening, null);
    if (reply.kind !== "invalid") return child;
    this.close();
    throw new Error(`The events table ${this.opening.path} can't be loaded: ${reply.message}`);
  }

  private ask(
    child: ChildProcess,
    request: ChildRequest,
    seconds: number | null,
  ): Promise<ChildReply> {
    const done = new AbortController();
    const { signal } = done;
    const replied = once(child, "message", { signal }).then(([reply]) => reply as ChildReply);
    const ended = once(child, "close", { signal }).then(() =>
      Promise.reject(this.endingFault(child)),
    );
    const outcomes = [replied, ended];
    if (seconds !== null)
      outcomes.push(sleep(seconds * 1000, undefined, { signal }).then(() => this.stopForTime()));
    child.send(request);
    return Promise.race(outcomes).finally(() => done.abort());
  }

  private stopForTime(): never {
    this.close();
    throw new QueryError("time", `The query was stopped after ${this.limits.seconds} seconds.`);
  }

  private endingFault(child: ChildProcess): Error {
    if (!this.outOfMemory.has(child))
      return new QueryProcessEndedError("The query process ended before it answered.");
    return new QueryError(
      "memory",
      `The query was stopped for using over ${this.limits.memoryMiB} MiB.`,
    );
  }
}
