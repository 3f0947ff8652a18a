import { closeSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../../support/errors.js";
import { readVersioned } from "../../../support/files.js";
import { sha256 } from "../../../support/hash.js";
import type { Episode } from "../episode.js";
import {
  changedSinceWritten,
  type EpisodeSet,
  episodeSetFormatVersion,
  setFiles,
} from "./episode-set.js";

/** Where an episode's line lies in the worlds' file, in bytes. */
export interface WorldPlace {
  episode_id: string;
  offset: number;
  length: number;
  sha256: string;
}

export interface Worlds {
  /** In the set's order. */
  ids: string[];
  /** Reads this episode alone, and keeps nothing in memory. */
  read(episodeId: string): Episode;
}

/** A set's episodes without their answer keys. */
export function openWorlds(set: EpisodeSet): Worlds {
  const path = join(set.path, setFiles.worlds);
  const index = readVersioned<{ worlds: WorldPlace[] }>(
    join(set.path, setFiles.places),
    episodeSetFormatVersion,
  );
  const places = new Map(index.worlds.map((place) => [place.episode_id, place]));
  return {
    ids: [...places.keys()],
    read(episodeId) {
      const place = places.get(episodeId);
      if (!place)
        throw new UserError(
          `The episode set ${set.manifest.set_hash} has no episode "${episodeId}".`,
        );
      const line = Buffer.alloc(place.length);
      const file = openSync(path, "r");
      try {
        readSync(file, line, { position: place.offset });
      } finally {
        closeSync(file);
      }
      if (sha256(line) !== place.sha256) throw changedSinceWritten(path);
      return JSON.parse(line.toString()) as Episode;
    },
  };
}
