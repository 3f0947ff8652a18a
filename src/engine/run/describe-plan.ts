import { randomBytes } from "node:crypto";
import { resolve } from "node:path";
import { priceSnapshotDate } from "../../config/prices.js";
import type { Config } from "../../config/schema.js";
import { storeCaveats } from "../../support/caveats.js";
import { unique } from "../../support/collections.js";
import { hashOf } from "../../support/hash.js";
import { isObject } from "../../support/json.js";
import { packageVersion } from "../../support/package-files.js";
import { type ContestantInfo, describeContestant } from "../contestant.js";
import type { RunRequest } from "../plan/options.js";
import { specOf } from "../tool.js";
import type { Plan } from "../track.js";
import { type RunMetadata, runFormatVersion } from "./metadata.js";

/** The metadata of a run that starts now. */
export function describePlan<View>(
  track: string,
  plan: Plan<RunRequest, View>,
  config: Config,
): RunMetadata {
  const startedAt = new Date().toISOString();
  const contestants = plan.contestants.map(describeContestant);
  const highestCapUsd = Math.max(0, ...contestants.map(({ budget }) => budget.usd));
  return {
    format_version: runFormatVersion,
    socbench_version: packageVersion(),
    run_id: [
      startedAt.replace(/[-:]|\.\d+/g, ""),
      plan.mode,
      plan.ablation,
      randomBytes(3).toString("hex"),
    ].join("_"),
    track,
    track_version: plan.version,
    suite: plan.request.suite,
    mode: plan.mode,
    ablation: plan.ablation,
    dataset_hash: plan.data.hash,
    data_path: resolve(plan.data.path),
    sample_seed: plan.seed,
    order_seed: plan.orderSeed,
    case_count: plan.caseIds.length,
    cases_sha: hashOf(plan.caseIds),
    case_settings: plan.caseSettings,
    repeats: plan.request.repeats ?? 1,
    prompts_manifest_sha: plan.prompts.promptsSha,
    playbooks_manifest_sha: plan.prompts.playbooksSha,
    tools_manifest_sha: hashOf(plan.tools.map(specOf)),
    provider_models: Object.fromEntries(
      contestants.map((contestant) => [contestant.provider, modelName(contestant)]),
    ),
    contestants,
    pricing_snapshot_date: priceSnapshotDate(config),
    cost_usd_cap_per_rendering:
      highestCapUsd > 0 ? highestCapUsd : config.agent.cost_usd_cap_per_rendering,
    cost_budget_usd: plan.budgetUsd,
    ...storeCaveats(plan.data.caveats),
    config_file: config.file,
    request: plan.request,
    started_at_utc: startedAt,
    finished_at_utc: null,
  };
}

function modelName({ model, kind, provider, settings }: ContestantInfo): string {
  return model ?? `${isObject(settings) ? (settings.type ?? provider) : provider} (${kind})`;
}

/** What differs between a run as it began and as it would be planned now, in words. */
export function changesSince(began: RunMetadata, now: RunMetadata): string[] {
  const changes: string[] = [];
  if (began.dataset_hash !== now.dataset_hash) changes.push("the data");
  else if (began.cases_sha !== now.cases_sha) changes.push("the sample of the data");
  for (const key of unique(
    [began, now].flatMap((metadata) => Object.keys(metadata.case_settings)),
  )) {
    if (hashOf([began.case_settings[key]]) !== hashOf([now.case_settings[key]]))
      changes.push(`the setting ${key}`);
  }
  for (const part of ["models", "prompts", "tools", "budgets", "prices"] as const) {
    const changed = began.contestants.filter(
      ({ id, identity }) =>
        now.contestants.find((contestant) => contestant.id === id)?.identity[part] !==
        identity[part],
    );
    if (changed.length > 0) changes.push(`the ${part} (${changed.map(({ id }) => id).join(", ")})`);
  }
  return changes;
}
