import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { smallEpisode } from "../../../../test/support/small-episode.js";
import { workspace } from "../../../../test/support/workspace.js";
import { findEpisodeSet } from "../episodes/episode-set.js";
import { openWorlds } from "../episodes/worlds.js";
import { answerKeySchema } from "./answer-key.js";
import { readAnswerKeys } from "./read-keys.js";
import { writeEpisodeSet } from "./write-set.js";

function labelled(episode_id, is_true_positive = true) {
  const key = {
    episode_id,
    scenario_name: "secret_name",
    split: "test",
    hidden_ground_truth: { is_true_positive },
  };
  return { episode: { ...smallEpisode(), episode_id }, key: answerKeySchema.parse(key) };
}

it("stores worlds apart from keys, and finds the set by hash, prefix or folder", async () => {
  const { config, read } = workspace();
  const set = await writeEpisodeSet(config().paths.episodes_root, [
    labelled("a"),
    labelled("b", false),
  ]);
  expect(set.manifest).toMatchObject({
    format_version: 1,
    episode_count: 2,
    event_count: 12,
    splits: { test: 2 },
  });
  for (const name of [set.manifest.set_hash, set.manifest.set_hash.slice(0, 4), set.path]) {
    expect(findEpisodeSet(config(), name)).toEqual(set);
  }
  expect(openWorlds(set).read("b")).toEqual(labelled("b").episode);
  expect(readAnswerKeys(set).get("b")).toEqual(labelled("b", false).key);
  expect(read(set.path, "worlds.jsonl")).not.toMatch(/secret_name|is_true_positive/);
});

it("hashes the keys too", async () => {
  const { dir } = workspace();
  const hashOf = async (verdict) =>
    (await writeEpisodeSet(dir, [labelled("a", verdict)])).manifest.set_hash;
  expect(await hashOf(true)).toBe(await hashOf(true));
  expect(await hashOf(true)).not.toBe(await hashOf(false));
});

it("leaves nothing when it fails or is stopped", async () => {
  const { dir } = workspace();
  await expect(writeEpisodeSet(dir, [labelled("a"), labelled("a")])).rejects.toThrow(
    'Two episodes have the id "a"',
  );
  await expect(
    writeEpisodeSet(dir, [labelled("a")], { signal: AbortSignal.abort() }),
  ).rejects.toThrow("aborted");
  expect(readdirSync(dir)).toEqual([]);
});

it("refuses changed files, reads other episodes still, and is mended by writing it again", async () => {
  const { dir, read } = workspace();
  const episodes = [labelled("a"), labelled("b")];
  const set = await writeEpisodeSet(dir, episodes);
  const change = (file, from, to) =>
    writeFileSync(join(set.path, file), read(set.path, file).replace(from, to));
  change("worlds.jsonl", "443", "444");
  change("answer-keys.jsonl", "true", "false");
  expect(() => openWorlds(set).read("a")).toThrow("has changed since it was written");
  expect(() => readAnswerKeys(set)).toThrow("has changed since it was written");
  expect(openWorlds(set).read("b")).toEqual(episodes[1].episode);
  await writeEpisodeSet(dir, episodes);
  expect([openWorlds(set).read("a"), readAnswerKeys(set).get("a")]).toEqual(
    Object.values(episodes[0]),
  );
});
