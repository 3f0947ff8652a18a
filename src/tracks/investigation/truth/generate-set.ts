import type { Config } from "../../../config/schema.js";
import type { Caveat } from "../../../support/caveats.js";
import type { JobOptions } from "../../../support/log.js";
import { unknownName } from "../../../support/suggest.js";
import type { EpisodeSet } from "../episodes/episode-set.js";
import { generateEpisodes } from "../generate/generate-episodes.js";
import { generateHardEpisodes } from "../generate/hard/generate-episodes.js";
import { TIERS, type Tier } from "../vocabulary.js";
import { type IncomingEpisode, writeEpisodeSet } from "./write-set.js";

export interface GenerateSetOptions extends JobOptions {
  /** The default is `standard`. */
  tier?: Tier;
  count?: number;
  seed?: string | number;
  /** In each episode's log. */
  events?: number;
  /** Names of scenarios, or in the hard tier of objectives. The default is all. */
  scenarios?: string[];
}

const generators = {
  standard: { generate: generateEpisodes, defaultEvents: 1000 },
  hard: { generate: generateHardEpisodes, defaultEvents: 10_000 },
};

/** Generates synthetic episodes and stores them as a set. */
export async function generateEpisodeSet(
  config: Config,
  options: GenerateSetOptions = {},
): Promise<EpisodeSet> {
  const { tier = "standard", ...rest } = options;
  if (!TIERS.includes(tier)) throw unknownName("tier", tier, [...TIERS]);
  const { generate, defaultEvents } = generators[tier];
  const { count = 120, seed = 7, events = defaultEvents, scenarios, ...job } = rest;
  const generatedWith = {
    count,
    seed: String(seed),
    events,
    ...(scenarios && { scenarios }),
    ...(tier !== "standard" && { tier }),
  };
  const episodes = generate(generatedWith);
  function* synthetic(): Generator<IncomingEpisode> {
    const caveats: Caveat[] = [{ kind: "synthetic_data", text: "The episodes are synthetic." }];
    for (const labelled of episodes) yield { ...labelled, caveats };
  }
  return writeEpisodeSet(config.paths.episodes_root, synthetic(), {
    ...job,
    total: count,
    generatedWith,
  });
}
