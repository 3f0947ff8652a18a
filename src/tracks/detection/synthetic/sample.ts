import { existsSync } from "node:fs";
import { join } from "node:path";

/** Raise it with any change to the flows that a seed gives, so that no cache serves the old ones. */
export const generatorVersion = 2;

/** The bundled data set `sample`. */
export const bundledSample = { flows: 40_000, seed: 7 };

/** Writes the bundled synthetic data set under `cacheDir` unless it is there, and gives its folder. */
export async function ensureSample(cacheDir: string): Promise<string> {
  const folder = join(cacheDir, `synthetic-sample-v${generatorVersion}`);
  const path = join(folder, "flows.csv");
  if (existsSync(path)) return folder;
  const { writeSyntheticCorpus } = await import("./write-corpus.js");
  // The draft lies outside the folder, so no indexer reads it. Racing processes write the same bytes.
  await writeSyntheticCorpus({ ...bundledSample, path, force: true, scratchDir: cacheDir });
  return folder;
}
