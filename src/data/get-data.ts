import type { Config } from "../config/schema.js";
import { UserError } from "../support/errors.js";
import type { JobOptions } from "../support/log.js";
import { cachedPath, dataFolder, unusableCache, wantedFiles } from "./cache.js";
import { findSource, type Source } from "./catalogue.js";
import { describeDownload, totalBytes } from "./describe.js";
import { type DownloadOptions, download } from "./download.js";
import { openMirror } from "./mirror.js";

export interface GetOptions extends DownloadOptions {
  /** A folder or an address, laid out as OWNER/REPOSITORY/COMMIT/PATH. Left out, the publishers' host. */
  mirror?: string;
  /** Is shown the publishers, sizes and licences, and says whether to fetch. */
  confirm(offer: string): boolean | Promise<boolean>;
}

export interface Fetched {
  path: string;
  files: number;
  bytes: number;
  files_fetched: number;
}

/** Fetches what the cache lacks of some sources. Afterwards, every byte of them has been checked. */
export async function getSources(
  config: Config,
  sources: readonly Source[],
  options: GetOptions,
): Promise<Fetched> {
  const files = sources.flatMap((source) => source.files);
  const mirror = await openMirror(options.mirror);
  try {
    const wanted = await wantedFiles(config, files, options);
    for (const file of wanted.filter(({ state }) => state === "changed")) {
      options.log?.warn(`${cachedPath(config, file)} has changed, and will be replaced.`);
    }
    if (wanted.length > 0) {
      const agreed = await options.confirm(describeDownload(sources, wanted, mirror.name));
      if (!agreed) throw new UserError("Nothing was fetched.");
      await download(config, wanted, mirror, options);
    }
    return {
      path: dataFolder(config),
      files: files.length,
      bytes: totalBytes(files),
      files_fetched: wanted.length,
    };
  } finally {
    await mirror.close?.();
  }
}

/**
 * For a suite's `prepare`: checks every byte of its sources in the cache, and refuses a changed or
 * missing file by name. It fetches only where the user has named a mirror.
 */
export async function requireSources(
  config: Config,
  suite: { name: string; sources: readonly string[] },
  job: JobOptions & { mirror?: string } = {},
): Promise<Source[]> {
  const sources = suite.sources.map(findSource);
  if (job.mirror !== undefined) {
    const confirm = (offer: string): boolean => {
      job.log?.info(offer);
      return true;
    };
    await getSources(config, sources, { ...job, confirm });
    return sources;
  }
  const files = sources.flatMap((source) => source.files);
  const wanted = await wantedFiles(config, files, job);
  if (wanted.length === 0) return sources;
  const isAbsent = wanted.filter(({ state }) => state === "missing").length === files.length;
  if (!isAbsent) throw unusableCache(config, suite.name, wanted);
  throw new UserError(
    `The data of ${suite.name} is not in ${dataFolder(config)}: fetch it with "socbench data get ${suite.name}".`,
  );
}
