import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import type { Context } from "@opentelemetry/api";
import type { JobOptions } from "../../support/log.js";
import { Attempt, type Case } from "../attempt.js";
import type { Journal, Outcome } from "../journal/events.js";
import type { Account } from "../ledger.js";
import { playAttempt } from "../play-attempt.js";
import type { ProviderState } from "../provider-state.js";
import { tracedJournal } from "../tracing.js";
import type { Plan, RunRequest } from "../track.js";
import type { StoredRun } from "./metadata.js";
import type { Task } from "./tasks.js";

/** Where a sitting's attempts are played: in this process, or by workers. The journal and the ledger stay here. */
export interface Executor<View> {
  /** How many attempts of a providerState may be under way at once. */
  capacity(providerState: ProviderState): number;
  /** Called for each task in turn, before it is admitted. */
  prepare(task: Task<View>): Promise<void>;
  /** Journals the attempt and gives its outcome, or null if it was withdrawn before it began. */
  play(task: Task<View>, account: Account): Promise<Outcome | null>;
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

export type OpenExecutor = <View>(order: ExecutorContext<View>) => Promise<Executor<View>>;

export async function localExecutor<View>({
  run,
  plan,
  journal,
  trace,
}: ExecutorContext<View>): Promise<Executor<View>> {
  const traced = tracedJournal(journal, run.metadata.contestants, trace);
  let work: Case<View> | undefined;
  return {
    capacity: (providerState) => providerState.capacity,
    async prepare({ caseId }) {
      if (work?.id === caseId) return;
      // Scripted contestants never wait for anything, and would otherwise keep Ctrl-C from being heard.
      await yieldToEventLoop();
      work = await plan.openCase(caseId);
    },
    play({ label, contestant, caseId }, account) {
      if (work?.id !== caseId) throw new Error(`Case ${caseId} wasn't prepared.`);
      return playAttempt(contestant, new Attempt(label, contestant.role, work, traced), account);
    },
    async close() {},
  };
}
