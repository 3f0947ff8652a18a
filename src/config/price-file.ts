import { z } from "zod";
import { isObject, type Json } from "../support/json.js";
import { validate } from "../support/validate.js";
import { type PriceConfig, priceSchema } from "./schema.js";
import { readYaml } from "./yaml-file.js";

// Other keys are ignored, so that a price file from the Python socbench works as it is.
const fileSchema = z.object({
  snapshot_date: z.string().nullish(),
  currency: z
    .string()
    .regex(/^usd$/i, "budgets are in dollars, so the currency must be USD")
    .nullish(),
  providers: z.record(z.string(), z.record(z.string(), z.unknown()).nullable()).nullable(),
});
const entrySchema = z.object(priceSchema.shape);

export interface PriceFile {
  snapshotDate: string | null;
  lists(provider: string): boolean;
  find(provider: string, model: string): PriceConfig | undefined;
}

export function readPriceFile(path: string): PriceFile {
  const file = validate(fileSchema, readYaml(path), path);
  const providers = new Map(Object.entries(file.providers ?? {}));
  return {
    snapshotDate: file.snapshot_date ?? null,
    lists: (provider) => providers.has(provider),
    find(provider, model) {
      const models = providers.get(provider) ?? {};
      if (!Object.hasOwn(models, model)) return undefined;
      const where = `${path}, at providers.${provider}.${model}`;
      return validate(entrySchema, withoutNulls(models[model]), where);
    },
  };
}

function withoutNulls(entry: unknown): unknown {
  if (!isObject(entry)) return entry;
  return Object.fromEntries(Object.entries<Json>(entry).filter(([, rate]) => rate !== null));
}
