import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Config } from "../../../config/schema.js";
import { UserError } from "../../../support/errors.js";
import { fileFault, readVersioned, writeJson } from "../../../support/files.js";
import { hashOf } from "../../../support/hash.js";
import type { FoundFile } from "../../../support/input/find-files.js";
import { packageVersion } from "../../../support/package-files.js";
import { type BuildReport, indexFormatVersion } from "../truth/manifest.js";
import { addedUnitTypes } from "../unit-types.js";
import { injectionVersion } from "./injection/version.js";
import { unitSettings } from "./unit-settings.js";

/**
 * Raise it when the same files and options begin to give other flows, so that they are read again.
 */
const readingVersion = 2;

/**
 * What reading some files with some options gave, so that they need not be read again while they
 * stay as they were.
 */
export interface Stamp {
  dataset_hash: string;
  report: BuildReport;
}

/**
 * Changes with the options, the release and any file. Unlike the modification time, `ctime` can't
 * be set back.
 */
export function stampPath(config: Config, inputs: FoundFile[], options: object): string {
  const files = inputs.map(({ path, absolute, named, stats }) =>
    [
      path,
      absolute,
      realpathSync.native(dirname(path)),
      named,
      stats.ino,
      stats.size,
      stats.mtimeNs,
      stats.ctimeNs,
    ].map(String),
  );
  const settings = unitSettings(config);
  const key = hashOf(
    [
      packageVersion(),
      readingVersion,
      injectionVersion,
      indexFormatVersion,
      settings,
      addedUnitTypes(settings),
      options,
      files,
    ],
    32,
  );
  return join(config.paths.cache_dir, "index-stamps", `${key}.json`);
}

export function readStamp(path: string): Stamp | undefined {
  try {
    return existsSync(path) ? readVersioned<Stamp>(path, 1) : undefined;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** `readFrom` is when reading began, in epoch milliseconds. */
export function writeStamp(
  path: string,
  stamp: Stamp,
  inputs: FoundFile[],
  readFrom: number,
): void {
  // A file that changed within a tick of its file system's clock could change again unseen.
  const settled = inputs.every(({ stats }) => {
    const tick = stats.ctimeNs % 1_000_000_000n === 0n ? 2000 : 20;
    return Number(stats.ctimeMs) + tick < readFrom;
  });
  try {
    if (settled) writeJson(path, { format_version: 1, ...stamp });
  } catch (error) {
    // The index is complete without it.
    if (!fileFault(error)) throw error;
  }
}
