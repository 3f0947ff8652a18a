import { setTimeout as sleep } from "node:timers/promises";
import type { Contestant } from "../contestant.js";
import type { Outcome, StopReason } from "../journal/events.js";
import type { Ledger } from "../ledger.js";
import type { ProviderState } from "../provider-state.js";
import { Waiters } from "../waiters.js";
import type { Executor, PlayTask } from "./executor.js";
import type { Task } from "./tasks.js";

export interface Schedule<View> {
  tasks: Iterable<Task<View>>;
  executor: Executor<View>;
  ledger: Ledger;
  /** Stops new attempts from starting. Those under way are paid for, so they finish. */
  signal?: AbortSignal;
  onEnded(outcome: Outcome): void;
}

/** Starts tasks in their order, each when its provider has room and the run can pay its worst case. */
export async function runTasks<View>(schedule: Schedule<View>): Promise<StopReason | null> {
  const { ledger, executor, signal } = schedule;
  const running = new Map<ProviderState, number>();
  const waiters = new Waiters();
  const faults: unknown[] = [];
  const isIdle = (): boolean => [...running.values()].every((count) => count === 0);

  function hasRoom(provider: ProviderState): boolean {
    const capacity = provider.timedOutBefore ? 1 : executor.capacity(provider);
    return (running.get(provider) ?? 0) < capacity;
  }

  async function admission(contestant: Contestant<View>): Promise<StopReason | "skip" | "go"> {
    for (; ; await waiters.changed()) {
      if (signal?.aborted || faults.length > 0) return "interrupted";
      if (contestant.providerState.stoppedBecause !== null) return "skip";
      const isAffordable = ledger.canAdmit(contestant.worstCaseUsd);
      if (!isAffordable && isIdle()) return "budget";
      if (isAffordable && hasRoom(contestant.providerState)) return "go";
    }
  }

  /** A model's calls are retried one by one. An outside agent's can't be, so after an outage its whole attempt is. */
  async function playWithRetries(
    { label, contestant }: Task<View>,
    playTask: PlayTask,
  ): Promise<Outcome | null> {
    const { count = 0, baseSeconds = 0 } = contestant.outageRetries ?? {};
    const canGoOn = (): boolean =>
      !signal?.aborted && contestant.providerState.stoppedBecause === null;
    for (let retries = 0; ; retries++) {
      const outcome = await playTask(
        ledger.open(label.attempt, contestant.worstCaseUsd, label.contestant),
      );
      if (outcome !== "error" || retries >= count || !canGoOn() || ledger.hasRefusedCall)
        return outcome;
      await sleep(baseSeconds * 1000 * 2 ** retries, undefined, { signal }).catch(() => undefined);
      if (!canGoOn() || !ledger.canAdmit(contestant.worstCaseUsd)) return outcome;
    }
  }

  async function play(task: Task<View>, playTask: PlayTask): Promise<void> {
    const { providerState } = task.contestant;
    running.set(providerState, (running.get(providerState) ?? 0) + 1);
    try {
      const outcome = await playWithRetries(task, playTask);
      if (outcome !== null && outcome !== "error") providerState.timedOutBefore = false;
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
      const playTask = await executor.prepare(task);
      const verdict = await admission(task.contestant);
      if (verdict === "go") void play(task, playTask);
      else if (verdict !== "skip") return verdict;
    }
    return null;
  }

  const stoppedBy = await startAll().catch((error: unknown) => void faults.push(error));
  while (!isIdle()) await waiters.changed();
  if (faults.length > 0) throw faults[0];
  if (signal?.aborted) return "interrupted";
  return stoppedBy ?? (ledger.hasRefusedCall ? "budget" : null);
}
