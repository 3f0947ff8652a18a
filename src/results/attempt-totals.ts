import { cacheSavings, inputTokens } from "../config/rates.js";
import type { ContestantInfo } from "../engine/contestant.js";
import { type Outcome, outcomes } from "../engine/journal/events.js";
import type { AttemptRecord } from "../engine/journal/records.js";
import { summarizeGroups } from "../support/collections.js";
import { mean, quantile, ratio, round, roundUsd, sum } from "../support/numbers.js";

/** How a contestant's attempts went, apart from whether they were right: their outcomes, cost and time. */
export class AttemptTotals {
  readonly contestant: ContestantInfo;
  readonly outcomes = Object.fromEntries(outcomes.map((outcome) => [outcome, 0])) as Record<
    Outcome,
    number
  >;
  /** Null where the time is unknown, as for scores that were made elsewhere. */
  readonly callMs: (number | null)[] = [];
  readonly attemptMs: (number | null)[] = [];
  readonly tokens = { prompt: 0, cached: 0, savingsUsd: 0 };
  costUsd: number | null = 0;
  reused = 0;
  inputCut = 0;
  lastError: string | null = null;

  constructor(contestant: ContestantInfo) {
    this.contestant = contestant;
  }

  get attempts(): number {
    return sum(Object.values(this.outcomes));
  }

  take({ started, turns, ended }: AttemptRecord): void {
    this.outcomes[ended.outcome]++;
    this.costUsd =
      this.costUsd === null || ended.cost_usd === null ? null : this.costUsd + ended.cost_usd;
    if (started.reused_from !== undefined) this.reused++;
    if (turns.some((turn) => turn.model_call?.input_cut)) this.inputCut++;
    if (ended.outcome === "error") this.lastError = ended.reason;
    else this.attemptMs.push(ended.wall_time_ms);

    for (const { latency_ms, model_call } of turns) {
      this.callMs.push(latency_ms);
      if (!model_call?.usage || !this.contestant.price) continue;
      this.tokens.prompt += inputTokens(model_call.usage);
      this.tokens.cached += model_call.usage.cached_input;
      this.tokens.savingsUsd += cacheSavings(this.contestant.price.rates, model_call.usage);
    }
  }

  totals(): ContestantTotals {
    return {
      cost_usd: roundUsd(this.costUsd),
      first_pass_valid_count: this.outcomes.answered,
      renderings_count: this.attempts,
      wall_time_ms: areKnown(this.attemptMs) ? round(sum(this.attemptMs), 3) : null,
    };
  }
}

export interface ContestantTotals {
  cost_usd: number | null;
  first_pass_valid_count: number;
  renderings_count: number;
  wall_time_ms: number | null;
}

export type Latency = Record<"mean" | "p50" | "p95" | "max", number | null> & { count: number };

export function areKnown(
  durationsMs: readonly (number | null)[],
): durationsMs is readonly number[] {
  return !durationsMs.includes(null);
}

export function latencyOf(durationsMs: readonly (number | null)[]): Latency {
  if (!areKnown(durationsMs))
    return { count: durationsMs.length, mean: null, p50: null, p95: null, max: null };
  const sorted = Float64Array.from(durationsMs).sort();
  const rounded = (ms: number | null): number | null => (ms === null ? null : round(ms, 3));
  const at = (share: number): number | null => rounded(quantile(sorted, share));
  return {
    count: sorted.length,
    mean: rounded(mean(durationsMs)),
    p50: at(0.5),
    p95: at(0.95),
    max: at(1),
  };
}

interface CacheUse {
  /** The share of input tokens that were read from a cache; null if no tokens were reported. */
  hit_rate: number | null;
  savings_usd: number;
  prompt_tokens: number;
  cached_tokens: number;
}

export type CacheSummary = CacheUse & { per_provider: Record<string, CacheUse> };

export function cacheSummary(all: readonly AttemptTotals[]): CacheSummary {
  return {
    ...cacheUse(all),
    per_provider: summarizeGroups(all, ({ contestant }) => contestant.provider, cacheUse),
  };
}

function cacheUse(group: readonly AttemptTotals[]): CacheUse {
  const total = (key: keyof AttemptTotals["tokens"]): number =>
    sum(group.map(({ tokens }) => tokens[key]));
  return {
    hit_rate: ratio(total("cached"), total("prompt")),
    savings_usd: roundUsd(total("savingsUsd")),
    prompt_tokens: total("prompt"),
    cached_tokens: total("cached"),
  };
}
