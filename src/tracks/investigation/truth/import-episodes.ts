import { statSync } from "node:fs";
import type { Config } from "../../../config/schema.js";
import { UserError } from "../../../support/errors.js";
import type { JobOptions } from "../../../support/log.js";
import type { EpisodeSet } from "../episodes/episode-set.js";
import { signatureOf } from "../episodes/rows/row-files.js";
import { readEpisodeRows } from "./episode-rows.js";
import { findRecordings, type Recording, readRecordings, recordingAt } from "./recordings.js";
import { writeEpisodeSet } from "./write-set.js";

export interface ImportOptions extends JobOptions {
  /** Makes the file a recording of real logs. */
  answerKey?: string;
}

/** Makes a set of a file of episode rows, of one recording, or of all recordings below a folder. */
export async function importEpisodes(config: Config, path: string, options: ImportOptions = {}): Promise<EpisodeSet> {
  const recordings = recordingsAt(path, options);
  const episodes = recordings ? readRecordings(recordings, options) : readEpisodeRows(path, options);
  return writeEpisodeSet(config.paths.episodes_root, episodes, { ...options, total: recordings?.length });
}

function recordingsAt(path: string, { answerKey, ...job }: ImportOptions): Recording[] | undefined {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    if (answerKey === undefined) return findRecordings(path, job);
    throw new UserError(`${path} is a folder, where each log has its own answer-key.json: leave out --answer-key.`);
  }
  const recording = answerKey === undefined ? recordingAt(path) : { logs: path, answerKey };
  if (recording) return [recording];
  if (["PK", "\x1f\x8b", "type", "node"].some((start) => signatureOf(path).startsWith(start))) {
    throw new UserError(`${path} isn't episode rows in JSON lines or Parquet: for a log, add --answer-key.`);
  }
  return undefined;
}
