import { join } from "node:path";
import type { JobOptions } from "../../support/log.js";
import { counted, dollars } from "../../support/text.js";
import { contestantId } from "../contestant.js";
import type { Outcome } from "../journal/events.js";
import { JournalFile } from "../journal/journal-file.js";
import type { RunState } from "../journal/run-state.js";
import { Ledger } from "../ledger.js";
import type { RunRequest } from "../plan/options.js";
import { inRunSpan } from "../tracing.js";
import type { Plan } from "../track.js";
import { localExecutor, type OpenExecutor } from "./executor.js";
import { runFiles, runFormatVersion, type StoredRun } from "./metadata.js";
import { clearPendingSources, reusableRecords } from "./reuse.js";
import { runTasks } from "./scheduler.js";
import { attemptCount, type Task, tasksOf } from "./tasks.js";

export function* unfinishedTasks<View>(
  plan: Plan<RunRequest, View>,
  finished: ReadonlySet<string>,
): Generator<Task<View>> {
  for (const task of tasksOf(plan)) if (!finished.has(task.label.attempt)) yield task;
}

export interface RunOptions extends JobOptions {
  /** Has attempts played elsewhere, as by `queueVenue`. This process then needs no key. */
  venue?: OpenExecutor;
  /** Called once the run has its folder, before any attempt is played. */
  onStart?(run: StoredRun): void;
}

export interface Session<View> {
  run: StoredRun;
  plan: Plan<RunRequest, View>;
  /** What earlier sessions did. */
  state: RunState;
  reuse: readonly StoredRun[];
  job: RunOptions;
}

/** Plays what is unfinished of a run, until it is done or must stop. The caller holds the run's lock. */
export async function playSession<View>({
  run,
  plan,
  state,
  reuse,
  job,
}: Session<View>): Promise<void> {
  const journal = new JournalFile(join(run.dir, runFiles.journal));
  try {
    journal.append({
      type: "sitting_started",
      format_version: runFormatVersion,
      budget_usd: plan.budgetUsd,
    });
    const finishedBefore = state.finished.size;
    for await (const { started, events } of reusableRecords(
      reuse,
      unfinishedTasks(plan, state.finished),
    )) {
      for (const event of events) journal.append(event);
      state.finished.add(started.attempt);
    }
    clearPendingSources(run);
    if (reuse.length > 0)
      job.log?.info(`Took over ${counted(state.finished.size - finishedBefore, "attempt")}.`);

    for (const { provider, role, providerState } of plan.contestants)
      if (state.timedOutContestants.has(contestantId({ provider, persona: role.persona })))
        providerState.timedOutBefore = true;
    const ledger = new Ledger(plan.budgetUsd, state.spentUsd, journal);
    const stoppedBy = await inRunSpan(run.metadata, async (trace) => {
      const executor = await (job.venue ?? localExecutor)({ run, plan, journal, trace, job });
      const onEnded = reportProgress(job, ledger, state.finished.size, attemptCount(plan));
      const tasks = unfinishedTasks(plan, state.finished);
      return runTasks({ tasks, executor, ledger, signal: job.signal, onEnded }).finally(() =>
        executor.close(),
      );
    });
    const stopped = plan.contestants.flatMap(({ provider, providerState }) =>
      providerState.stoppedBecause === null ? [] : [[provider, providerState.stoppedBecause]],
    );
    journal.append({
      type: "sitting_ended",
      stopped_by: stoppedBy,
      stopped_providers: Object.fromEntries(stopped),
    });
  } finally {
    journal.close();
  }
}

function reportProgress(
  job: JobOptions,
  ledger: Ledger,
  finished: number,
  total: number,
): (outcome: Outcome) => void {
  let done = finished;
  let errors = 0;
  const report = (): void => {
    const spend = `${dollars(ledger.spentUsd)} of ${dollars(ledger.budgetUsd)} spent`;
    job.onProgress?.({
      done,
      total,
      note: errors > 0 ? `${spend}, ${counted(errors, "error")}` : spend,
    });
  };
  report();
  return (outcome) => {
    done++;
    if (outcome === "error") errors++;
    report();
  };
}
