import { join } from "node:path";
import { readText } from "../../../support/files.js";
import { sha256 } from "../../../support/hash.js";
import { changedSinceWritten, type EpisodeSet } from "../episodes/episode-set.js";
import { openWorlds } from "../episodes/worlds.js";
import type { AnswerKey, LabelledEpisode } from "./answer-key.js";

export const keysFile = "answer-keys.jsonl";

/** By episode id, in the set's order. */
export function readAnswerKeys(set: EpisodeSet): Map<string, AnswerKey> {
  const path = join(set.path, keysFile);
  const text = readText(path);
  if (sha256(text) !== set.manifest.keys_hash) throw changedSinceWritten(path);
  const keys = text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line) as AnswerKey);
  return new Map(keys.map((key) => [key.episode_id, key]));
}

/** Each episode with its key, one in memory at a time. */
export function* readLabelledEpisodes(set: EpisodeSet): Generator<LabelledEpisode> {
  const worlds = openWorlds(set);
  for (const [id, key] of readAnswerKeys(set)) yield { episode: worlds.read(id), key };
}
