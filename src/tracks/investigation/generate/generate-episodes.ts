import { compareText, unique } from "../../../support/collections.js";
import { UserError } from "../../../support/errors.js";
import { hashOf } from "../../../support/hash.js";
import { Random } from "../../../support/random.js";
import type { Scenario } from "../scenarios/kit/scenario.js";
import { scenarios } from "../scenarios/registry.js";
import type { Split } from "../splits.js";
import type { LabelledEpisode } from "../truth/answer-key.js";
import { buildEpisode } from "./build-episode.js";
import { required } from "./stories.js";

const FEWEST_EVENTS = 200;
const MOST_EVENTS = 50_000;
const HELD_OUT_SHARE = 0.15;

export interface GenerateOptions {
  /** Even, since episodes come in pairs. */
  count: number;
  seed: string;
  /** In each episode's log. */
  events: number;
  /** Names. The default is all. */
  scenarios?: readonly string[];
}

/**
 * Synthetic episodes, made as they are asked for, each followed by its twin. The same options give
 * the same episodes anywhere.
 */
export function generateEpisodes(options: GenerateOptions): Iterable<LabelledEpisode> {
  const { count, events } = options;
  requirePairs(count);
  requireLogSize(events);
  const chosen = unique(options.scenarios ?? scenarios.names())
    .sort(compareText)
    .map((name) => scenarios.get(name));
  if (chosen.length === 0)
    throw new UserError(`No scenario was chosen; name one of ${scenarios.names().join(", ")}.`);
  return { [Symbol.iterator]: () => episodesOf(options, chosen) };
}

export function requirePairs(count: number): void {
  if (!Number.isInteger(count) || count < 2 || count % 2 !== 0) {
    throw new UserError(
      `Episodes come in pairs, so their count must be an even number from 2 up, not ${count}.`,
    );
  }
}

export function requireLogSize(events: number, fewest = FEWEST_EVENTS): void {
  if (!Number.isInteger(events) || events < fewest || events > MOST_EVENTS) {
    throw new UserError(`An episode holds from ${fewest} to ${MOST_EVENTS} events, not ${events}.`);
  }
}

export function splitOf(pair: number, pairs: number): Split {
  const heldOut = Math.round(pairs * HELD_OUT_SHARE);
  return pair >= pairs - heldOut ? "test" : pair >= pairs - 2 * heldOut ? "validation" : "train";
}

function* episodesOf(
  { count, seed, events }: GenerateOptions,
  chosen: Scenario[],
): Generator<LabelledEpisode> {
  const scenarioOrder = new Random("scenarios", seed).shuffled(chosen);
  for (let index = 0; index < count / 2; index++) {
    // Cycle through the scenarios and through each one's causes, so that every split has an even
    // share of each.
    const scenario = required(scenarioOrder[index % scenarioOrder.length]).name;
    const round = Math.floor(index / scenarioOrder.length);
    for (const twin of [0, 1])
      yield episodeAt({ seed, events, scenario, round, twin }, splitOf(index, count / 2));
  }
}

/** All that an episode depends on. */
export interface EpisodeAddress {
  seed: string;
  events: number;
  scenario: string;
  /** How many pairs of this scenario come before it. */
  round: number;
  /** 0 or 1. Which of them is the attack varies. */
  twin: number;
}

/** One episode, without making those before it. */
export function episodeAt(
  { seed, events, scenario: name, round, twin }: EpisodeAddress,
  split: Split,
): LabelledEpisode {
  const scenario = scenarios.get(name);
  const inTurn = <Cause>(causes: Cause[], side: string): Cause => {
    const order = new Random(
      "causes",
      seed,
      name,
      side,
      Math.floor(round / causes.length),
    ).shuffled(causes);
    return required(order[round % causes.length]);
  };
  const random = new Random("pair", seed, name, round);
  const pair = {
    scenario,
    random,
    events,
    attack: inTurn(scenario.attacks, "attack"),
    innocent: inTurn(scenario.innocents, "innocent"),
  };
  const idOf = (part: string | number): string => hashOf([seed, name, round, events, part], 12);
  return buildEpisode(pair, required(random.fork("order").shuffled([true, false])[twin]), {
    episode_id: `ep-${idOf(twin)}`,
    twin_id: `pair-${idOf("pair")}`,
    split,
  });
}
