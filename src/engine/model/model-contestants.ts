import { priceOf } from "../../config/prices.js";
import { worstCaseCost } from "../../config/rates.js";
import type { ProviderConfig } from "../../config/schema.js";
import { defaultProviderConfig } from "../../config/schema.js";
import { connectProvider } from "../../providers/connect.js";
import type { Provider } from "../../providers/provider.js";
import { requestSettings } from "../../providers/request-settings.js";
import type { Contestant } from "../contestant.js";
import type { ProviderEntry } from "../provider-type.js";
import { CutOffCheck } from "./cut-off-check.js";
import type { Model } from "./model.js";
import { ModelCaller } from "./model-caller.js";
import { playModel } from "./model-loop.js";
import { quoteModel } from "./quote.js";

/** For a plugin's wire format that can't lower a call's limit: the cap must cover the whole limit on every call. */
const defaultFixedOutputTokens = 2048;

/** A language model under each role. All of them share the provider's throttle and circuit breaker. */
export async function modelContestants<View>(
  entry: ProviderEntry<View>,
): Promise<Contestant<View>[]> {
  const { name, config, log } = entry;
  const { provider, settings } = await connect(entry);
  const price = await priceOf(config, name, settings);
  const { max_output_tokens, temperature, reasoning_effort, force_final_answer } = settings;
  const caller = new ModelCaller(name, provider, settings, log);
  const model: Model = {
    name,
    settings,
    provider,
    caller,
    pricing: {
      rates: price.rates,
      maxOutputTokens: max_output_tokens,
      leastOutputTokens: provider.leastOutputTokens ?? max_output_tokens,
      surplus: { input: 0, output: 0 },
      markup: 1,
    },
    cutOffs: new CutOffCheck(name, settings, (reason) => caller.stop(reason)),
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
    quote: (attempt) => quoteModel(model, attempt),
    play: (attempt, account) => playModel(model, attempt, account),
  }));
}

async function connect<View>(
  entry: ProviderEntry<View>,
): Promise<{ provider: Provider; settings: ProviderConfig }> {
  const { name, settings, dryRun: keyless } = entry;
  const provider = await connectProvider(name, settings, { keyless });
  const hasDefaultLimit = settings.max_output_tokens === defaultProviderConfig().max_output_tokens;
  if (provider.leastOutputTokens !== undefined || !hasDefaultLimit) return { provider, settings };
  const lowered = { ...settings, max_output_tokens: defaultFixedOutputTokens };
  return { provider: await connectProvider(name, lowered, { keyless }), settings: lowered };
}
