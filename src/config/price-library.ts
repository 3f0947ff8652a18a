import {
  calcPrice,
  findProvider,
  type MatchLogic,
  type ModelInfo,
  type ModelPrice,
} from "@pydantic/genai-prices";
import { unique } from "../support/collections.js";
import { scalePrice } from "./price-scaling.js";
import type { PriceConfig, TierPrice } from "./schema.js";

/** The library's id of the seller behind each provider type. */
const sellers = new Map([
  ["openai", "openai"],
  ["anthropic", "anthropic"],
  ["gemini", "google"],
  ["azure_openai", "azure"],
  ["openrouter", "openrouter"],
  ["bedrock", "aws"],
  ["anthropic_vertex", "google"],
  ["gemini_vertex", "google"],
]);

/** Vendors' models that anyone may host. */
const openWeights = /gpt-oss|gemma/i;
const hourMs = 3_600_000;

/**
 * The price in the library's bundled data. Null unless it is sure of the seller and of the model.
 */
export function libraryPrice(
  type: string,
  model: string,
  baseUrl: string | null,
): PriceConfig | null {
  const providerId = sellerOf(type, model, baseUrl);
  if (providerId === undefined) return null;
  // Bedrock also takes the ARN of an inference profile, which ends in the model's id.
  const name = model.replace(/^(models|arn:.*)\//, "").toLowerCase();

  // Some sellers charge less at night, and a run may go on into the day.
  const hours = Array.from({ length: 24 }, (_, hour) => new Date(Date.now() + hour * hourMs));
  const prices = hours.flatMap((timestamp) => priceAt(providerId, name, timestamp) ?? []);
  return prices.toSorted((a, b) => b.output - a.output)[0] ?? null;
}

function sellerOf(type: string, model: string, baseUrl: string | null): string | undefined {
  if (baseUrl === null) return sellers.get(type);
  const host = findProvider({ providerApiUrl: baseUrl });
  if (host) return host.id;
  // An address that the library doesn't know is a gateway to the vendor, or else a server of the
  // user's own.
  return openWeights.test(model) ? undefined : sellers.get(type);
}

function priceAt(providerId: string, name: string, timestamp: Date): PriceConfig | null {
  const found = calcPrice({}, name, { providerId, timestamp });
  const standard = found && isListedAs(name, found.model) ? priceFrom(found.model_price) : null;
  if (!standard) return null;
  const isGemini = providerId === "google" && name.startsWith("gemini-");
  if (isGemini) return { ...standard, flex: geminiFlex(standard) };

  // Where the seller has no flex price for the model, the library gives the standard one.
  const priceContext = { service_tier: "flex" };
  const onFlex = calcPrice({}, name, { providerId, timestamp, priceContext });
  const flex = onFlex && priceFrom(onFlex.model_price);
  return flex && flex.output < standard.output ? { ...standard, flex } : standard;
}

/**
 * Google halves input and output on flex. It halves cache reads for some models only, so they stay
 * as they are.
 */
function geminiFlex(standard: TierPrice): TierPrice {
  return scalePrice(standard, 0.5, { except: "cached_input" });
}

/** The library also matches by prefix, which would give a new model the price of an older one. */
function isListedAs(name: string, model: ModelInfo): boolean {
  return [model.id, ...matchedNames(model.match)].some((id) => baseName(id) === baseName(name));
}

/** Without a date, or the revision that Bedrock adds. */
function baseName(id: string): string {
  return id
    .toLowerCase()
    .replace(/(claude.*)-v\d(:\d)?$/, "$1")
    .replace(/[-@](\d{4}-?\d\d-?\d\d|latest)$/, "");
}

function matchedNames(match: MatchLogic): string[] {
  if ("or" in match) return match.or.flatMap(matchedNames);
  if ("starts_with" in match) return [match.starts_with];
  if ("contains" in match) return [match.contains];
  return "equals" in match ? [match.equals] : [];
}

const rateKeys = ["input", "cache_read", "cache_write", "output", "output_reasoning"].map(
  (key) => `${key}_mtok`,
);

/**
 * Null for what our rates can't express: a fee for each request, or more than one step up with the
 * input's length.
 */
function priceFrom(prices: ModelPrice): TierPrice | null {
  const rates = rateKeys.map((key) => prices[key]);
  const steps = rates.flatMap((rate) => (typeof rate === "object" ? rate.tiers : []));
  const [threshold, ...otherThresholds] = unique(steps.map((step) => step.start));
  if (otherThresholds.length > 0 || prices.requests_kcount) return null;

  const base = namedRates(rates.map(baseRate));
  const long = namedRates(rates.map(longContextRate));
  if (!base || !long || !threshold) return base;
  return { ...base, long_context: { above_input_tokens: threshold, ...long } };
}

function baseRate(rate: ModelPrice[string]): number | undefined {
  return typeof rate === "object" ? rate.base : rate;
}

function longContextRate(rate: ModelPrice[string]): number | undefined {
  return typeof rate === "object" ? (rate.tiers[0]?.price ?? rate.base) : rate;
}

/** `rates` are in the order of `rateKeys`. */
function namedRates(rates: (number | undefined)[]): TierPrice | null {
  const [input, cached_input, cache_write, output, reasoning] = rates;
  if (input === undefined || output === undefined) return null;
  // The library lists a rate for cache writes wherever they cost extra.
  return { input, cached_input, cache_write: cache_write ?? input, output, reasoning };
}
