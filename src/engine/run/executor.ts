import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import type { Context } from "@opentelemetry/api";
import type { JobOptions } from "../../support/log.js";
import { Attempt, type Case } from "../attempt.js";
import type { Journal, Outcome } from "../journal/events.js";
import type { Account } from "../ledger.js";
import type { RunRequest } from "../plan/options.js";
import { playAttempt } from "../play-attempt.js";
import type { ProviderState } from "../provider-state.js";
import { tracedJournal } from "../tracing.js";
import type { Plan } from "../track.js";
import type { StoredRun } from "./metadata.js";
import type { Task } from "./tasks.js";

/** Plays one try of a task and journals it. Gives its outcome, or null if it was withdrawn before it began. */
export type PlayTask = (account: Account) => Promise<Outcome | null>;

/** Plays a session's attempts: in this process, or on workers. The journal and the ledger stay in this process. */
export interface Executor<View> {
  /** How many attempts of a provider may be under way at once. */
  capacity(provider: ProviderState): number;
  /** Called for each task in turn, before it is admitted. */
  prepare(task: Task<View>): Promise<PlayTask>;
  close(): Promise<void>;
}

export interface ExecutorContext<View> {
  run: StoredRun;
  plan: Plan<RunRequest, View>;
  journal: Journal;
  /** Holds the run's span. */
  trace: Context;
  job: JobOptions;
}

export type OpenExecutor = <View>(context: ExecutorContext<View>) => Promise<Executor<View>>;

export async function localExecutor<View>(context: ExecutorContext<View>): Promise<Executor<View>> {
  const { run, plan, journal, trace } = context;
  const traced = tracedJournal(journal, run.metadata.contestants, trace);
  let lastOpened: Case<View> | undefined;
  return {
    capacity: (provider) => provider.capacity,
    async prepare({ label, contestant, caseId }) {
      if (lastOpened?.id !== caseId) {
        // Scripted contestants never wait for anything, and would otherwise keep Ctrl-C from being heard.
        await yieldToEventLoop();
        lastOpened = await plan.openCase(caseId);
      }
      const work = lastOpened;
      return (account) =>
        playAttempt(contestant, new Attempt(label, contestant.role, work, traced), account);
    },
    async close() {},
  };
}
