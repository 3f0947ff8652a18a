import { existsSync } from "node:fs";
import { join } from "node:path";
import { readJournal } from "../../engine/journal/journal-file.js";
import { runFiles, runFormatVersion, type StoredRun } from "../../engine/run/metadata.js";
import { readVersioned, writeJson } from "../../support/files.js";
import type { Reliability } from "./reliability.js";
import { ReliabilityTally } from "./tally.js";

type ByContestant = Record<string, Reliability>;

export function storeReliability({ dir }: StoredRun, contestants: ByContestant): void {
  writeJson(join(dir, runFiles.reliability), { format_version: runFormatVersion, contestants });
}

/** A bundle, whose word isn't taken, and a run of socbench 0.1 have no such file, so their journal is read. */
export async function readReliability({ dir, metadata }: StoredRun): Promise<ByContestant> {
  const path = join(dir, runFiles.reliability);
  if (existsSync(path))
    return readVersioned<{ contestants: ByContestant }>(path, runFormatVersion).contestants;
  const tally = new ReliabilityTally(metadata.contestants);
  for await (const event of readJournal(join(dir, runFiles.journal))) tally.take(event);
  return tally.finish();
}
