import type { Config } from "../../../config/schema.js";
import type { JobOptions } from "../../../support/log.js";
import type { EpisodeSet } from "../episodes/episode-set.js";
import { generateEpisodes } from "../generate/generate-episodes.js";
import { type IncomingEpisode, writeEpisodeSet } from "./write-set.js";

export interface GenerateSetOptions extends JobOptions {
  count?: number;
  seed?: string | number;
  /** In each episode's log. */
  events?: number;
  /** Names. The default is all. */
  scenarios?: string[];
}

/** Generates synthetic episodes and stores them as a set. */
export async function generateEpisodeSet(config: Config, options: GenerateSetOptions = {}): Promise<EpisodeSet> {
  const { count = 120, seed = 7, events = 1000, scenarios, ...job } = options;
  const generatedWith = { count, seed: String(seed), events, ...(scenarios && { scenarios }) };
  const episodes = generateEpisodes(generatedWith);
  function* synthetic(): Generator<IncomingEpisode> {
    for (const labelled of episodes) yield { ...labelled, caveats: ["The episodes are synthetic."] };
  }
  return writeEpisodeSet(config.paths.episodes_root, synthetic(), { ...job, total: count, generatedWith });
}
