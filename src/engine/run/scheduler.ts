import type { Outcome, StopReason } from "../journal/events.js";
import type { Ledger } from "../ledger.js";
import type { ProviderState } from "../provider-state.js";
import { Waiters } from "../waiters.js";
import type { Executor } from "./executor.js";
import type { Task } from "./tasks.js";

export interface Schedule<View> {
  tasks: Iterable<Task<View>>;
  venue: Executor<View>;
  ledger: Ledger;
  /** Stops new attempts from starting. Those under way are paid for, so they finish. */
  signal?: AbortSignal;
  onEnded(outcome: Outcome): void;
}

/** Starts tasks in their order, each when its provider has room and the run can pay its worst case. */
export async function runTasks<View>(schedule: Schedule<View>): Promise<StopReason | null> {
  const { ledger, venue, signal } = schedule;
  const running = new Map<ProviderState, number>();
  const waiters = new Waiters();
  const faults: unknown[] = [];
  const isIdle = (): boolean => [...running.values()].every((count) => count === 0);

  async function admission({
    providerState,
    worstCaseUsd,
  }: Task<View>["contestant"]): Promise<StopReason | "skip" | "go"> {
    for (; ; await waiters.changed()) {
      if (signal?.aborted || faults.length > 0) return "interrupted";
      if (providerState.stoppedBecause !== null) return "skip";
      if (!ledger.canAdmit(worstCaseUsd)) {
        if (isIdle()) return "budget";
      } else if ((running.get(providerState) ?? 0) < venue.capacity(providerState)) return "go";
    }
  }

  async function play(task: Task<View>): Promise<void> {
    const { providerState, worstCaseUsd } = task.contestant;
    running.set(providerState, (running.get(providerState) ?? 0) + 1);
    try {
      const outcome = await venue.play(task, ledger.open(task.label.attempt, worstCaseUsd));
      if (outcome !== null) schedule.onEnded(outcome);
    } catch (error) {
      faults.push(error);
    }
    running.set(providerState, (running.get(providerState) ?? 0) - 1);
    waiters.wakeAll();
  }

  async function startAll(): Promise<StopReason | null> {
    for (const task of schedule.tasks) {
      if (task.contestant.providerState.stoppedBecause !== null) continue;
      await venue.prepare(task);
      const verdict = await admission(task.contestant);
      if (verdict === "go") void play(task);
      else if (verdict !== "skip") return verdict;
    }
    return null;
  }

  const stoppedBy = await startAll().catch((error: unknown) => void faults.push(error));
  while (!isIdle()) await waiters.changed();
  if (faults.length > 0) throw faults[0];
  if (signal?.aborted) return "interrupted";
  return stoppedBy ?? (ledger.ranDry ? "budget" : null);
}
