import { shippedConfig } from "../../config/load-config.js";
import { type Config, defaultProviderConfig } from "../../config/schema.js";
import { packageVersion } from "../../support/package-files.js";
import type { ContestantInfo } from "../contestant.js";
import { agentSettings } from "../contestant.js";
import { sharedCostCap } from "../plan/roles.js";
import { providerEntryName } from "../provider-entry.js";
import type { RunMetadata } from "./metadata.js";

/**
 * The config under which a run goes on. Defaults change between releases, and a run must keep the limits that it began
 * with, so each setting that is still at today's default takes the value that the run recorded.
 */
export function withFormerDefaults(config: Config, began: RunMetadata): Config {
  if (began.socbench_version === packageVersion()) return config;
  const shipped = shippedConfig();
  const providers = { ...config.providers };
  const personas = { ...config.agent.personas };

  for (const contestant of began.contestants) {
    const name = providerEntryName(contestant);
    const outputTokens = recordedOutputTokens(contestant);
    const entry = { ...(providers[name] ?? defaultProviderConfig()) };
    if (outputTokens !== undefined) {
      if (entry.max_output_tokens === defaultProviderConfig().max_output_tokens)
        entry.max_output_tokens = outputTokens;
      if (contestant.model !== null && entry.model === shipped.providers[name]?.model)
        entry.model = contestant.model;
      providers[name] = entry;
    }

    const current = personas[contestant.persona];
    if (!current) continue;
    const persona = { ...current };
    if (
      persona.wall_clock_seconds === shipped.agent.personas[contestant.persona]?.wall_clock_seconds
    )
      persona.wall_clock_seconds = contestant.budget.seconds / contestant.budget_multiplier;
    if (sharedCostCap(config) === undefined)
      persona.cost_usd_cap_per_rendering ??= contestant.budget.usd;
    personas[contestant.persona] = persona;
  }
  return { ...config, providers, agent: { ...config.agent, personas } };
}

function recordedOutputTokens(contestant: ContestantInfo): number | undefined {
  const tokens = agentSettings(contestant).max_output_tokens;
  return typeof tokens === "number" ? tokens : undefined;
}
