import { join } from "node:path";
import type { Config } from "../config/schema.js";
import { readJournal } from "../engine/journal/journal-file.js";
import { RunState } from "../engine/journal/run-state.js";
import { changesSince, describePlan } from "../engine/run/describe-plan.js";
import { type Forecast, forecast } from "../engine/run/forecast.js";
import { findRun, type RunMetadata, runFiles, type StoredRun, saveMetadata } from "../engine/run/metadata.js";
import { notePendingSources, pendingSources, reusableRecords, whyNotReusable } from "../engine/run/reuse.js";
import { createRunFolder, recordInputs } from "../engine/run/run-folder.js";
import { withRunLock } from "../engine/run/run-lock.js";
import { playSession, type RunOptions, unfinishedTasks } from "../engine/run/session.js";
import type { Plan, RunRequest, Track } from "../engine/track.js";
import { UserError } from "../support/errors.js";
import type { JobOptions } from "../support/log.js";
import { counted, dollars } from "../support/text.js";
import { deriveResults } from "./derive.js";
import type { GradedRow } from "./scoreboard.js";
import type { RunSummary } from "./summary.js";

export interface RunResult extends StoredRun {
  summary: RunSummary;
}

/** A new run's request, or the run to go on with. */
export type RunOrder<Request> = Request & {
  /** A run to resume. It keeps its own request; only `costBudgetUsd` and `reuse` may be given with it. */
  resume?: string;
  /** Runs whose attempts are taken over where they are the same. */
  reuse?: string[];
};

export interface DryRun extends Forecast {
  cost_budget_usd: number;
  /** Attempts that are finished already, in the resumed run or a reused one. */
  finished_attempts: number;
  spent_usd: number;
}

interface Prepared<View> {
  plan: Plan<RunRequest, View>;
  /** The plan, as a run that starts now would record it. */
  described: RunMetadata;
  resumed: StoredRun | undefined;
  reuse: StoredRun[];
}

/** Plays a run, or the rest of one, and writes its results. */
export function playRun<Request extends RunRequest, Row extends GradedRow, View>(
  track: Track<Request, Row, View>,
  config: Config,
  order: RunOrder<Request>,
  job: RunOptions = {},
): Promise<RunResult> {
  return withPlan(track, config, order, { ...job, dryRun: job.venue !== undefined }, async (prepared) => {
    const { plan, described, resumed, reuse } = prepared;
    const outlook = await lookAhead(prepared);
    for (const warning of outlook.warnings) job.log?.warn(warning);
    const run = resumed ?? createRunFolder(config, described);
    return withRunLock(run.dir, async () => {
      notePendingSources(run, reuse);
      job.log?.info(`Run ${run.metadata.run_id}: ${describeOutlook(outlook)}.`);
      Object.assign(run.metadata, { cost_budget_usd: plan.budgetUsd, finished_at_utc: null });
      saveMetadata(run);
      recordInputs(run, plan);
      job.onStart?.(run);
      await playSession({ run, plan, state: await stateOf(run), reuse, job });
      // Grading opens the data for itself, so this copy needn't stay in memory meanwhile.
      plan.close();
      const summary = await deriveResults(track, config, run, job);
      run.metadata.finished_at_utc = new Date().toISOString();
      saveMetadata(run);
      return { ...run, summary };
    });
  });
}

/** What a run would do and cost. It makes no call and starts no run. */
export function dryRun<Request extends RunRequest, Row extends GradedRow, View>(
  track: Track<Request, Row, View>,
  config: Config,
  order: RunOrder<Request>,
  job: JobOptions = {},
): Promise<DryRun> {
  return withPlan(track, config, order, { ...job, dryRun: true }, lookAhead);
}

/** Grades a run's journal again and rewrites every file that derives from it. It makes no call. */
export function rescoreRun(track: Track, config: Config, run: StoredRun, job: JobOptions = {}): Promise<RunResult> {
  return withRunLock(run.dir, async () => ({ ...run, summary: await deriveResults(track, config, run, job) }));
}

async function withPlan<Request extends RunRequest, Row extends GradedRow, View, Result>(
  track: Track<Request, Row, View>,
  config: Config,
  { resume, reuse: reuseReferences = [], ...asked }: RunOrder<Request>,
  job: JobOptions & { dryRun?: boolean },
  work: (prepared: Prepared<View>) => Promise<Result>,
): Promise<Result> {
  const reuse = reuseReferences.map((reference) => findRun(config, reference));
  const resumed = resume === undefined ? undefined : findRun(config, resume);
  if (resumed && resumed.metadata.track !== track.name) {
    throw new UserError(
      `Run ${resumed.metadata.run_id} is on the ${resumed.metadata.track} track, so "socbench ${track.command}" can't resume it.`,
    );
  }
  if (resumed) reuse.push(...pendingSources(resumed));
  const request = resumed
    ? { ...resumed.metadata.request, costBudgetUsd: asked.costBudgetUsd ?? resumed.metadata.cost_budget_usd }
    : asked;
  const plan = await track.plan(config, request as Request, { ...job, resumed });
  try {
    const described = describePlan(track.name, plan, config);
    const changes = resumed ? changesSince(resumed.metadata, described) : [];
    if (changes.length > 0) {
      const id = resumed?.metadata.run_id;
      throw new UserError(
        `Can't resume ${id}, because ${changes.join(" and ")} changed: undo that, or start a new run with --reuse ${id}, which pays again for all that the change touches.`,
      );
    }
    return await work({ plan, described, resumed, reuse });
  } finally {
    plan.close();
  }
}

function stateOf(run: StoredRun): Promise<RunState> {
  return RunState.of(readJournal(join(run.dir, runFiles.journal)));
}

async function lookAhead<View>({ plan, described, resumed, reuse }: Prepared<View>): Promise<DryRun> {
  const { finished, spentUsd } = resumed ? await stateOf(resumed) : new RunState();
  const supplied = new Set<string>();
  for await (const { started } of reusableRecords(reuse, unfinishedTasks(plan, finished))) {
    finished.add(started.attempt);
    supplied.add(started.contestant);
  }
  const costs = await forecast(plan, unfinishedTasks(plan, finished));
  for (const contestant of described.contestants.filter(({ id }) => !supplied.has(id)))
    costs.warnings.push(...reuse.flatMap(({ metadata }) => whyNotReusable(metadata, described, contestant) ?? []));
  const leftUsd = Math.max(0, plan.budgetUsd - spentUsd);
  const capUsd = Math.max(0, ...Object.values(costs.contestants).map((one) => one.worst_case_cost_usd / one.attempts));
  if (capUsd > leftUsd + 1e-6) {
    costs.warnings.push(
      `The ${dollars(leftUsd)} in the budget can't cover one attempt's cap of ${dollars(capUsd)}: raise --cost-budget-usd.`,
    );
  } else if ((costs.expected_cost_usd ?? 0) > leftUsd) {
    costs.warnings.push(
      `The ${dollars(leftUsd)} in the budget will probably not finish this run. It can be resumed with a higher --cost-budget-usd.`,
    );
  }
  const worstCaseUsd = Math.min(costs.worst_case_cost_usd, leftUsd);
  return {
    ...costs,
    worst_case_cost_usd: worstCaseUsd,
    cost_budget_usd: plan.budgetUsd,
    finished_attempts: finished.size,
    spent_usd: spentUsd,
  };
}

function describeOutlook({ attempts, expected_cost_usd: expected, worst_case_cost_usd: worst }: DryRun): string {
  const cost = `${expected === null ? "" : `about ${dollars(expected)} and `}at most ${dollars(worst)}`;
  return `${counted(attempts, "attempt")} to play${worst > 0 ? `, for ${cost}` : ""}`;
}
