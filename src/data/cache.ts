import { createHash } from "node:crypto";
import { createReadStream, statSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../config/schema.js";
import { UserError } from "../support/errors.js";
import type { JobOptions } from "../support/log.js";
import { counted } from "../support/text.js";
import type { CatalogueFile } from "./catalogue.js";

/** It has the layout of a mirror, so it can be copied to a closed network and used as one. */
export function dataFolder(config: Config): string {
  return join(config.paths.cache_dir, "data");
}

export function cachedPath(config: Config, file: Pick<CatalogueFile, "address">): string {
  return join(dataFolder(config), file.address);
}

/** Null if there is no such file. */
export function sizeOf(path: string): number | null {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? stats.size : null;
}

export type FileState = "sound" | "missing" | "changed";

/** Compares every byte at `path` with the catalogue's digest. */
export async function stateOf(path: string, file: CatalogueFile): Promise<FileState> {
  const size = sizeOf(path);
  if (size === null) return "missing";
  if (size !== file.bytes) return "changed";
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) hash.update(chunk);
  return hash.digest("hex") === file.sha256 ? "sound" : "changed";
}

export interface WantedFile extends CatalogueFile {
  state: Exclude<FileState, "sound">;
}

/** The files that the cache lacks, or holds with other bytes than the catalogue's. */
export async function wantedFiles(
  config: Config,
  files: readonly CatalogueFile[],
  { signal }: JobOptions = {},
): Promise<WantedFile[]> {
  const wanted: WantedFile[] = [];
  for (const file of files) {
    signal?.throwIfAborted();
    const state = await stateOf(cachedPath(config, file), file);
    if (state !== "sound") wanted.push({ ...file, state });
  }
  return wanted;
}

const mostNamed = 10;

/** The error for a suite or source, `name`, whose files in the cache can't be used. */
export function unusableCache(
  config: Config,
  name: string,
  wanted: readonly WantedFile[],
): UserError {
  const changedFirst = wanted.toSorted(
    (a, b) => Number(b.state === "changed") - Number(a.state === "changed"),
  );
  const lines = changedFirst.slice(0, mostNamed).map((file) => {
    return `  ${cachedPath(config, file)} ${file.state === "changed" ? "has changed" : "is missing"}`;
  });
  const more = wanted.length > mostNamed ? [`  and ${wanted.length - mostNamed} more`] : [];
  const heading = `${name} needs ${counted(wanted.length, "file")} that the cache doesn't hold as published:`;
  const advice = `Run "socbench data get ${name}" to fetch what it needs.`;
  return new UserError([heading, ...lines, ...more, advice].join("\n"));
}
