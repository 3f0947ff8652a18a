import { UserError } from "../support/errors.js";
import { packagePath } from "../support/package-files.js";
import { vertexRegion } from "./environment.js";
import { type PriceFile, readPriceFile } from "./price-file.js";
import { scalePrice } from "./price-scaling.js";
import type { Price, Rates, TokenRates } from "./rates.js";
import type { Config, PriceConfig, ProviderConfig, TierPrice } from "./schema.js";

const shippedPath = packagePath("config", "pricing.yaml");
/** What Vertex AI adds, for its newer models, at any endpoint but the global one. */
const vertexRegionalFactor = 1.1;

type ListedPrice = Omit<Price, "rates"> & { price: PriceConfig };

/** The rates of the entry's model on the entry's service tier. */
export async function priceOf(
  config: Config,
  name: string,
  settings: ProviderConfig,
): Promise<Price> {
  const type = settings.type ?? name;
  const { price, ...origin } = await findPrice(config, name, settings);
  const standard = withDefaultRates(price, type);
  if (settings.service_tier !== "flex") return { rates: standard, ...origin };
  if (price.flex) return { rates: { ...withDefaultRates(price.flex, type), standard }, ...origin };
  throw new UserError(
    `No flex price is known for model "${settings.model}": ` +
      `add "price: {input: X, output: Y, flex: {input: X, output: Y}}" to providers.${name}, ` +
      "with the standard rates first, or remove service_tier.",
  );
}

/** The date of the price file in force. */
export function priceSnapshotDate(config: Config): string | null {
  return readPriceFile(config.pricing_path ?? shippedPath).snapshotDate;
}

/**
 * The entry's own price, else the user's price file, else the shipped one, else the price library.
 */
async function findPrice(
  config: Config,
  name: string,
  settings: ProviderConfig,
): Promise<ListedPrice> {
  if (settings.price) return { price: settings.price, source: "config", snapshot_date: null };
  const { model, type = name } = settings;
  if (model === undefined) {
    throw new UserError(`Provider "${name}" has no model: set providers.${name}.model.`);
  }

  const inFile = priceInFiles(config, name, type, model);
  if (inFile) return inFile;

  const { libraryPrice } = await import("./price-library.js");
  const listed = libraryPrice(type, model, settings.base_url ?? null);
  if (!listed) {
    const onAzure =
      type === "azure_openai"
        ? ' If that is the name of a deployment, put it in "deployment".'
        : "";
    throw new UserError(
      `No price is known for model "${model}": add "price: {input: X, output: Y}" to providers.${name}, ` +
        `in dollars a million tokens (0 for a model that you host).${onAzure}`,
    );
  }
  const isRegional = type.endsWith("_vertex") && vertexRegion(settings) !== "global";
  // Flex is offered at the global endpoint alone.
  const price = isRegional
    ? { ...scalePrice(listed, vertexRegionalFactor), flex: undefined }
    : listed;
  return { price, source: "price_library", snapshot_date: null };
}

function priceInFiles(
  config: Config,
  name: string,
  type: string,
  model: string,
): ListedPrice | null {
  const shippedFile = readPriceFile(shippedPath);
  const shipped = shippedFile.find(type, model);
  if (config.pricing_path !== undefined && config.pricing_path !== shippedPath) {
    const file = readPriceFile(config.pricing_path);
    // An entry that has a vendor's name but another type doesn't get that vendor's prices.
    const hasOtherVendorsName = name !== type && shippedFile.lists(name);
    const byName = hasOtherVendorsName ? undefined : file.find(name, model);
    const own = byName ?? file.find(type, model);
    if (own) return listedIn(file, withShippedDetails(own, shipped));
  }
  return shipped ? listedIn(shippedFile, shipped) : null;
}

function listedIn(file: PriceFile, price: PriceConfig): ListedPrice {
  return { price, source: "price_file", snapshot_date: file.snapshotDate };
}

/**
 * A file with the list prices but no cache writes or tiers, as the Python socbench's is, gets them
 * from ours.
 */
function withShippedDetails(own: PriceConfig, shipped: PriceConfig | undefined): PriceConfig {
  const isListPrice = own.input === shipped?.input && own.output === shipped.output;
  if (!isListPrice) return own;
  const { cache_write, long_context, flex } = shipped;
  return { cache_write, long_context, flex, ...own };
}

/**
 * A rate that is left out is taken at the most that vendors ask for it, so that a cost is never too
 * low.
 */
function withDefaultRates(price: TierPrice, type: string): Rates {
  const cacheWriteFactor = type === "gemini" || type === "gemini_vertex" ? 1 : 1.25;
  const fill = (rates: TierPrice): TokenRates => ({
    input: rates.input,
    cached_input: rates.cached_input ?? rates.input,
    cache_write: rates.cache_write ?? rates.input * cacheWriteFactor,
    output: rates.output,
    // Reasoning is never free: a 0 here means that it has no rate of its own.
    reasoning: rates.reasoning || rates.output,
  });
  const long = price.long_context;
  if (!long) return fill(price);
  const { above_input_tokens } = long;
  return { ...fill(price), long_context: { above_input_tokens, ...fill(long) } };
}
