import { compareText, unique } from "../../../../support/collections.js";
import { UserError } from "../../../../support/errors.js";
import { hashOf } from "../../../../support/hash.js";
import { Random } from "../../../../support/random.js";
import { Registry } from "../../../../support/registry.js";
import type { LabelledEpisode } from "../../truth/answer-key.js";
import {
  type GenerateOptions,
  requireLogSize,
  requirePairs,
  splitOf,
} from "../generate-episodes.js";
import { required } from "../stories.js";
import { buildHardEpisode } from "./build-episode.js";
import { FOOTHOLDS } from "./footholds/index.js";
import { INNOCENTS } from "./innocents/index.js";
import type { Objective } from "./kit/parts.js";
import { OBJECTIVES } from "./objectives/index.js";

const FEWEST_EVENTS = 5000;

/** As `generateEpisodes`, for the hard tier. Its scenarios are the objectives. */
export function generateHardEpisodes(options: GenerateOptions): Iterable<LabelledEpisode> {
  requirePairs(options.count);
  requireLogSize(options.events, FEWEST_EVENTS);
  const objectives = new Registry("hard scenario", OBJECTIVES);
  const names = unique(options.scenarios ?? objectives.names()).sort(compareText);
  if (names.length === 0) {
    throw new UserError(`No scenario was chosen; name one of ${objectives.names().join(", ")}.`);
  }
  const chosen = names.map((name) => objectives.get(name));
  return { [Symbol.iterator]: () => episodesOf(options, chosen) };
}

function* episodesOf(
  options: GenerateOptions,
  objectives: Objective[],
): Generator<LabelledEpisode> {
  const { count, seed, events } = options;
  for (let index = 0; index < count / 2; index++) {
    /**
     * Each part gets its even share. The order is drawn anew each round, so the seed decides what
     * goes with what.
     */
    const inTurn = <Part>(parts: Part[], kind: string): Part => {
      const round = Math.floor(index / parts.length);
      const order = new Random("hard parts", seed, kind, round).shuffled(parts);
      return required(order[index % parts.length]);
    };
    const objective = inTurn(objectives, "objective");
    const random = new Random("hard pair", seed, index, objective.name);
    const pair = {
      random,
      events,
      objective,
      foothold: inTurn(FOOTHOLDS, "foothold"),
      innocent: inTurn(INNOCENTS, "innocent"),
    };
    const address = ["hard", seed, index, objective.name, events];
    const idOf = (part: string | number): string => hashOf([...address, part], 12);
    const identity = { twin_id: `pair-${idOf("pair")}`, split: splitOf(index, count / 2) };
    for (const [twin, isAttack] of random.fork("order").shuffled([true, false]).entries()) {
      yield buildHardEpisode(pair, isAttack, { episode_id: `ep-${idOf(twin)}`, ...identity });
    }
  }
}
