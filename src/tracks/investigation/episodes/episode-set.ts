import { join } from "node:path";
import type { Config } from "../../../config/schema.js";
import type { StoredCaveats } from "../../../support/caveats.js";
import { UserError } from "../../../support/errors.js";
import { findStored, readVersioned } from "../../../support/files.js";
import type { Tier } from "../vocabulary.js";

export const episodeSetFormatVersion = 1;

export const setFiles = {
  manifest: "manifest.json",
  worlds: "worlds.jsonl",
  places: "worlds.index.json",
} as const;

export interface EpisodeSetManifest extends StoredCaveats {
  format_version: number;
  set_hash: string;
  episode_count: number;
  event_count: number;
  splits: { train: number; validation: number; test: number };
  /** The hash of the answer keys' file. */
  keys_hash: string;
  /** Null if the set was imported. The seed may be private, so results must not repeat it. No `tier` means standard. */
  generated_with: {
    count: number;
    seed: string;
    events: number;
    scenarios?: string[];
    tier?: Tier;
  } | null;
}

export interface EpisodeSet {
  path: string;
  manifest: EpisodeSetManifest;
}

export function openEpisodeSet(path: string): EpisodeSet {
  const manifest = readVersioned<EpisodeSetManifest>(
    join(path, setFiles.manifest),
    episodeSetFormatVersion,
  );
  return { path, manifest };
}

/** Finds a set by its hash, a unique prefix of it, or its folder. */
export function findEpisodeSet(config: Config, reference: string): EpisodeSet {
  const kind = {
    noun: "episode set",
    marker: setFiles.places,
    advice: 'make one with "socbench episodes generate"',
  };
  return openEpisodeSet(findStored({ ...kind, root: config.paths.episodes_root }, reference));
}

export function changedSinceWritten(path: string): UserError {
  return new UserError(
    `${path} has changed since it was written: generate or import the set again.`,
  );
}
