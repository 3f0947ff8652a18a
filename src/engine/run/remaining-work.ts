import { join } from "node:path";
import { counted, dollars } from "../../support/text.js";
import { readJournal } from "../journal/journal-file.js";
import { RunState } from "../journal/run-state.js";
import type { RunRequest } from "../plan/options.js";
import type { Plan } from "../track.js";
import { type Forecast, forecast } from "./forecast.js";
import { type RunMetadata, runFiles, type StoredRun } from "./metadata.js";
import { reusableRecords, whyNotReusable } from "./reuse.js";
import { unfinishedTasks } from "./session.js";

export interface DryRun extends Forecast {
  cost_budget_usd: number;
  /** Attempts that are finished already, in the resumed run or a reused one. */
  finished_attempts: number;
  spent_usd: number;
}

export interface PreparedRun<View> {
  plan: Plan<RunRequest, View>;
  /** The plan, as a run that starts now would record it. */
  described: RunMetadata;
  resumed: StoredRun | undefined;
  reuse: StoredRun[];
}

export function stateOf(run: StoredRun): Promise<RunState> {
  return RunState.of(readJournal(join(run.dir, runFiles.journal)));
}

/** What is left to play, and what it would cost. */
export async function remainingWork<View>({
  plan,
  described,
  resumed,
  reuse,
}: PreparedRun<View>): Promise<DryRun> {
  const { finished, spentUsd } = resumed ? await stateOf(resumed) : new RunState();
  const supplied = new Set<string>();
  for await (const { started } of reusableRecords(reuse, unfinishedTasks(plan, finished))) {
    finished.add(started.attempt);
    supplied.add(started.contestant);
  }
  const costs = await forecast(plan, unfinishedTasks(plan, finished));
  for (const contestant of described.contestants.filter(({ id }) => !supplied.has(id)))
    costs.warnings.push(
      ...reuse.flatMap(({ metadata }) => whyNotReusable(metadata, described, contestant) ?? []),
    );
  const leftUsd = Math.max(0, plan.budgetUsd - spentUsd);
  const capUsd = Math.max(
    0,
    ...Object.values(costs.contestants).map((one) => one.worst_case_cost_usd / one.attempts),
  );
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

export function describeRemainingWork({
  attempts,
  expected_cost_usd: expected,
  worst_case_cost_usd: worst,
}: DryRun): string {
  const cost = `${expected === null ? "" : `about ${dollars(expected)} and `}at most ${dollars(worst)}`;
  return `${counted(attempts, "attempt")} to play${worst > 0 ? `, for ${cost}` : ""}`;
}
