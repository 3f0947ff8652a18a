import type { Config } from "../../../config/schema.js";
import { IncompleteError, UserError } from "../../../support/errors.js";
import { stableJson } from "../../../support/json.js";
import type { JobOptions } from "../../../support/log.js";
import { counted } from "../../../support/text.js";
import { type DataCard, emptyCard } from "./data-card.js";
import { type Batch, fingerprintOf } from "./make-traces.js";
import { type Recipe, type RecipeOptions, recipeOf } from "./recipe.js";
import { type TraceFolder, writeTraceFolder } from "./trace-folder.js";
import { localWorkers, runInOrder, threadsFor, type Workers } from "./workers.js";

/** Connects to workers on other machines, whose generator must have this fingerprint. */
export type OpenRemoteWorkers = (fingerprint: string, job: JobOptions) => Promise<Workers<"make">>;

export interface BuildTracesOptions extends RecipeOptions, JobOptions {
  count: number;
  out: string;
  /** The default is one for each core. */
  threads?: number;
  /** Makes the traces elsewhere, such as on a queue, in place of this machine's threads. */
  crew?: OpenRemoteWorkers;
}

const batchSize = 48;

/** Has the scripted teacher solve `count` new episodes. An unfinished folder is resumed. */
export async function buildTraces(
  config: Config,
  options: BuildTracesOptions,
): Promise<TraceFolder> {
  const { count, out, log, signal, onProgress } = options;
  if (!Number.isSafeInteger(count) || count < 1) {
    throw new UserError(`Give a --count of 1 or more, not ${count}.`);
  }
  const recipe = recipeOf(config, options);
  const built = { fingerprint: await fingerprintOf(config, recipe), recipe };
  const caveats = [
    "The worlds are synthetic, and the teacher is a script that reads their answer keys.",
  ];
  const fresh = emptyCard({ built, run_id: null, curated: null, caveats });

  const folder = await writeTraceFolder(
    out,
    (found) => (found ? resumable(found, built, options) : fresh),
    async (card, add) => {
      const from = card.trace_count;
      if (from === count) return true;
      if (from > 0) log?.info(`Going on from ${counted(from, "trace")}.`);
      const batchCount = Math.ceil((count - from) / batchSize);
      const workers = options.crew
        ? await options.crew(built.fingerprint, { log, signal })
        : localWorkers("make", config, threadsFor(config, options.threads, batchCount, log));
      for await (const lines of runInOrder(workers, batchesOf(recipe, from, count))) {
        // After an interruption, remote workers return empty batches.
        if (signal?.aborted) break;
        for (const line of lines) add(line);
        onProgress?.({ done: card.trace_count, total: count });
      }
      return card.trace_count === count;
    },
  );
  if (folder.card.complete) return folder;
  const written = counted(folder.card.trace_count, "trace");
  throw new IncompleteError(`Stopped at ${written}: run the same command to go on.`);
}

function* batchesOf(recipe: Recipe, first: number, count: number): Generator<Batch> {
  for (let from = first; from < count; from += batchSize) {
    yield { recipe, from, to: Math.min(from + batchSize, count) };
  }
}

function resumable(
  found: DataCard,
  wanted: NonNullable<DataCard["built"]>,
  { out, count }: BuildTracesOptions,
): DataCard {
  const refuse = (what: string): UserError =>
    new UserError(`${out} holds ${what}: name another --out, or delete it.`);
  const { built, curated, trace_count } = found;
  if (!built || curated) throw refuse("traces that another command wrote");
  const keys = Object.keys(wanted.recipe) as (keyof Recipe)[];
  const isSame = (key: keyof Recipe): boolean =>
    stableJson(built.recipe[key]) === stableJson(wanted.recipe[key]);
  const differing = keys.filter((key) => !isSame(key));
  if (differing.length > 0) {
    throw refuse(`traces built with other settings (${differing.join(", ")})`);
  }
  if (built.fingerprint !== wanted.fingerprint) {
    throw refuse("traces from another version of the generator");
  }
  if (trace_count > count) throw refuse(`${counted(trace_count, "trace")}, more than --count`);
  return found;
}
