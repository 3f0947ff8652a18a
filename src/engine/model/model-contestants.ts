import { priceOf } from "../../config/prices.js";
import { worstCaseCost } from "../../config/rates.js";
import { connectProvider } from "../../providers/connect.js";
import { requestSettings } from "../../providers/request-settings.js";
import type { Contestant } from "../contestant.js";
import type { ProviderEntry } from "../provider-type.js";
import { ModelCaller } from "./model-caller.js";
import { type Model, playModel } from "./model-loop.js";
import { quoteModel } from "./quote.js";

/** A language model under each role. All of them share the provider's throttle and circuit breaker. */
export async function modelContestants<View>(entry: ProviderEntry<View>): Promise<Contestant<View>[]> {
  const { name, settings, config, log } = entry;
  const provider = await connectProvider(name, settings, { keyless: entry.dryRun });
  const price = await priceOf(config, name, settings);
  const { max_output_tokens, temperature, reasoning_effort, force_final_answer } = settings;
  const model: Model = {
    caller: new ModelCaller(name, provider, settings, log),
    tariff: { rates: price.rates, maxOutputTokens: max_output_tokens, surplus: { input: 0, output: 0 } },
    forcesAnswer: force_final_answer,
  };
  const isFree = worstCaseCost(price.rates, Number.MAX_SAFE_INTEGER, 1) === 0;
  return entry.roles.map((role) => ({
    provider: name,
    kind: "model",
    model: settings.model ?? null,
    settings: {
      type: settings.type ?? name,
      max_output_tokens,
      temperature,
      reasoning_effort,
      force_final_answer,
      ...requestSettings(settings),
    },
    role,
    price,
    budgetMultiplier: settings.budget_multiplier,
    worstCaseUsd: isFree ? 0 : role.budget.usd,
    providerState: model.caller.providerState,
    quote: (attempt) => quoteModel(name, model, attempt),
    play: (attempt, account) => playModel(model, attempt, account),
  }));
}
