import type { Config, ProviderConfig } from "../config/schema.js";
import type { Logger } from "../support/log.js";
import { Registry } from "../support/registry.js";
import type { Attempt } from "./attempt.js";
import type { Contestant, ContestantKind } from "./contestant.js";
import { createProviderState } from "./provider-state.js";
import type { Role } from "./role.js";

/** One name from `--providers`, and the roles in which it is to play. */
export interface ProviderEntry<View> {
  name: string;
  settings: ProviderConfig;
  roles: Role<View>[];
  config: Config;
  /** No attempt will be played in this process, so no key is needed. */
  dryRun: boolean;
  log: Logger;
}

/** What a provider's `type` names. Wire formats serve every track; a track adds its scripted ones. */
export interface ProviderType<View> {
  readonly name: string;
  /** The one track that it can play, if it can't play all. */
  readonly track?: string;
  contestants(entry: ProviderEntry<View>): Contestant<View>[] | Promise<Contestant<View>[]>;
}

/** The types that plugins have added. */
export const addedProviderTypes = new Registry<ProviderType<unknown>>("provider type", []);

/** A contestant that plays by rules, in this process, for nothing. */
export interface Script<View> {
  name: string;
  kind: ContestantKind;
  /** Raised when the rules change, so that old attempts aren't resumed or reused as new ones. Left out, 1. */
  version?: number | string;
  play(attempt: Attempt<View>, settings: ProviderConfig): Promise<void>;
}

export function scriptedProvider<View>(script: Script<View>): ProviderType<View> {
  return {
    name: script.name,
    contestants({ name, settings, roles }) {
      const providerState = createProviderState(settings.max_concurrency);
      return roles.map((role) => ({
        provider: name,
        kind: script.kind,
        model: null,
        settings: {
          type: script.name,
          version: script.version ?? 1,
          max_output_tokens: settings.max_output_tokens,
        },
        role,
        budgetMultiplier: settings.budget_multiplier,
        worstCaseUsd: 0,
        providerState,
        play: (attempt) => script.play(attempt, settings),
      }));
    },
  };
}
