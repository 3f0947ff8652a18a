import { describe, expect, it } from "vitest";
import { countBy, unique } from "../../../support/collections.js";
import { hashOf } from "../../../support/hash.js";
import { SOURCES } from "../vocabulary.js";
import { generateEpisodes } from "./generate-episodes.js";

const generate = (options) => [
  ...generateEpisodes({ count: 2, seed: "test", events: 200, ...options }),
];

describe("generateEpisodes", () => {
  it("splits 120 episodes 84/18/18, with twins side by side and either one first", () => {
    const keys = generate({ count: 120 }).map(({ key }) => key);
    expect(Object.fromEntries(countBy(keys, (key) => key.split))).toEqual({
      train: 84,
      validation: 18,
      test: 18,
    });
    expect(unique(keys.map((key) => key.episode_id))).toHaveLength(120);
    const [firsts, seconds] = [0, 1].map((side) => keys.filter((_, index) => index % 2 === side));
    expect(firsts.map((key) => [key.twin_id, key.split])).toEqual(
      seconds.map((key) => [key.twin_id, key.split]),
    );
    const attacksFirst = firsts.filter((key) => key.hidden_ground_truth.is_true_positive).length;
    expect(Math.abs(attacksFirst - 30)).toBeLessThan(15);
  });

  it("gives the same episodes for one seed, and others for another", () => {
    expect(hashOf(generate())).toBe(hashOf(generate()));
    expect(generate({ seed: "other" })[0].episode.initial_alert).not.toEqual(
      generate()[0].episode.initial_alert,
    );
  });

  it.each([1000, 50_000])(
    "fills a log of %i events from all nine sources, in time order and with distinct ids",
    (events) => {
      const [{ episode }] = generateEpisodes({ count: 1_000_000, seed: "test", events });
      const log = episode.log_corpus;
      expect(unique(log.map((event) => event.log_id))).toHaveLength(events);
      expect(unique(log.map((event) => event.source)).sort()).toEqual([...SOURCES].sort());
      expect(
        log.every((event, index) => index === 0 || log[index - 1].timestamp <= event.timestamp),
      ).toBe(true);
    },
  );

  it("keeps the scenario, the cause and the twin out of the episode", () => {
    for (const { episode, key } of generate({ count: 24 })) {
      const text = JSON.stringify(episode);
      expect(
        [key.scenario_name, key.twin_id, key.hidden_ground_truth.root_cause.category].filter(
          (secret) => text.includes(secret),
        ),
      ).toEqual([]);
    }
  });

  it.each([
    [{ count: 3 }, /even number/],
    [{ count: 0 }, /even number/],
    [{ events: 199 }, /from 200 to 50000/],
    [{ scenarios: [] }, /No scenario/],
    [{ scenarios: ["lsass_dump"] }, /lsass_memory_dump/],
  ])("refuses %j at once", (options, message) => {
    expect(() => generateEpisodes({ count: 2, seed: "test", events: 200, ...options })).toThrow(
      message,
    );
  });
});
