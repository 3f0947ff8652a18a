import { createHash } from "node:crypto";
import { appendFileSync, existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { logEventSchema } from "../../../logs/event.js";
import type { Caveat } from "../../../support/caveats.js";
import { mergeCaveats, storeCaveats } from "../../../support/caveats.js";
import { codeOf, UserError } from "../../../support/errors.js";
import { writeJson } from "../../../support/files.js";
import { hashOf } from "../../../support/hash.js";
import type { JobOptions } from "../../../support/log.js";
import { withDraft } from "../../../support/scratch.js";
import { type Episode, episodeSchema } from "../episode.js";
import {
  type EpisodeSet,
  type EpisodeSetManifest,
  episodeSetFormatVersion,
  openEpisodeSet,
  setFiles,
} from "../episodes/episode-set.js";
import type { WorldPlace } from "../episodes/worlds.js";
import { answerKeySchema, type LabelledEpisode } from "./answer-key.js";
import { keysFile } from "./read-keys.js";

/** An episode on its way into a set, with what results on it must say. */
export type IncomingEpisode = LabelledEpisode & { caveats?: readonly Caveat[] };
type Incoming = Iterable<IncomingEpisode> | AsyncIterable<IncomingEpisode>;

export interface WriteOptions extends JobOptions {
  /** How many episodes will come, for progress. */
  total?: number;
  generatedWith?: EpisodeSetManifest["generated_with"];
}

const eventsAtOnce = 1000;

/** Streams episodes into `root/<set_hash>/`, which appears whole or not at all. The hash covers worlds and keys. */
export async function writeEpisodeSet(
  root: string,
  episodes: Incoming,
  job: WriteOptions = {},
): Promise<EpisodeSet> {
  return withDraft(root, async (draft) => {
    const manifest = await writeDraft(draft, episodes, job);
    const path = join(root, manifest.set_hash);
    try {
      renameSync(draft, path);
    } catch (error) {
      if (!["ENOTEMPTY", "EEXIST", "EPERM"].includes(codeOf(error) ?? "")) throw error;
      renew(path, draft, manifest);
    }
    return openEpisodeSet(path);
  });
}

async function writeDraft(
  draft: string,
  episodes: Incoming,
  job: WriteOptions,
): Promise<EpisodeSetManifest> {
  const places = new Map<string, WorldPlace>();
  const keysHash = createHash("sha256");
  const splits = { train: 0, validation: 0, test: 0 };
  const caveats = new Map<string, Caveat>();
  let offset = 0;
  let eventCount = 0;

  for await (const { episode, key, caveats: own = [] } of episodes) {
    job.signal?.throwIfAborted();
    const { episode_id } = episode;
    if (places.has(episode_id))
      throw new UserError(`Two episodes have the id "${episode_id}": leave one out.`);
    const keyLine = `${JSON.stringify(answerKeySchema.parse(key))}\n`;
    const world = appendWorld(join(draft, setFiles.worlds), episode);
    appendFileSync(join(draft, keysFile), keyLine);
    places.set(episode_id, { episode_id, offset, ...world });
    keysHash.update(keyLine);
    offset += world.length;
    eventCount += episode.log_corpus.length;
    splits[key.split]++;
    for (const caveat of own) caveats.set(caveat.text, caveat);
    if (job.total !== undefined) job.onProgress?.({ done: places.size, total: job.total });
    // Lets a signal be heard between episodes.
    await setImmediate();
  }
  if (places.size === 0) throw new UserError("There are no episodes to store.");

  const worlds = [...places.values()];
  const keys_hash = keysHash.digest("hex");
  const manifest: EpisodeSetManifest = {
    format_version: episodeSetFormatVersion,
    set_hash: hashOf([worlds.map((place) => place.sha256), keys_hash]),
    episode_count: worlds.length,
    event_count: eventCount,
    splits,
    keys_hash,
    generated_with: job.generatedWith ?? null,
    ...storeCaveats([...caveats.values()]),
  };
  writeJson(join(draft, setFiles.places), { format_version: episodeSetFormatVersion, worlds });
  writeJson(join(draft, setFiles.manifest), manifest);
  return manifest;
}

/** Writes an episode's line some events at a time, since a recording's may take hundreds of megabytes. */
function appendWorld(path: string, episode: Episode): Pick<WorldPlace, "length" | "sha256"> {
  const hash = createHash("sha256");
  let length = 0;
  function append(text: string): void {
    const bytes = Buffer.from(text);
    appendFileSync(path, bytes);
    hash.update(bytes);
    length += bytes.length;
  }
  // Parsing puts keys in the schema's order, so that the hash doesn't depend on who built the objects.
  const rest = JSON.stringify(episodeSchema.parse({ ...episode, log_corpus: [] }));
  const opening = '"log_corpus":[';
  const gap = rest.indexOf(opening) + opening.length;
  append(rest.slice(0, gap));
  for (let start = 0; start < episode.log_corpus.length; start += eventsAtOnce) {
    const events = episode.log_corpus.slice(start, start + eventsAtOnce);
    const texts = events.map((event) => JSON.stringify(logEventSchema.parse(event)));
    append(`${start > 0 ? "," : ""}${texts.join(",")}`);
  }
  append(`${rest.slice(gap)}\n`);
  return { length, sha256: hash.digest("hex") };
}

/** The set is there already. Its files get the same bytes again, which mends any damage, and it keeps its history. */
function renew(path: string, draft: string, manifest: EpisodeSetManifest): void {
  for (const file of [setFiles.worlds, setFiles.places, keysFile])
    renameSync(join(draft, file), join(path, file));
  const earlier = existsSync(join(path, setFiles.manifest))
    ? openEpisodeSet(path).manifest
    : manifest;
  writeJson(join(path, setFiles.manifest), {
    ...manifest,
    generated_with: manifest.generated_with ?? earlier.generated_with,
    ...mergeCaveats(earlier, manifest),
  });
}
