import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "../config/schema.js";
import { IncompleteError, UserError } from "../support/errors.js";
import type { JobOptions } from "../support/log.js";
import { sum } from "../support/numbers.js";
import { counted } from "../support/text.js";
import { cachedPath } from "./cache.js";
import type { CatalogueFile } from "./catalogue.js";
import { megabytes } from "./describe.js";
import { fetchFile, type Transfer } from "./fetch-file.js";
import { FetchFault, type Mirror } from "./mirror.js";

const filesAtOnce = 4;
const triesPerFile = 6;
/** A longer wait is left to the user, who can run the command again. */
const longestWaitMs = 15 * 60_000;
/** A mirror that fails this many files is likely to be the wrong one. */
const mostFailures = 10;

export interface DownloadOptions extends JobOptions {
  /** The first wait after a fault that names none. Each later one is twice as long. */
  retryBaseMs?: number;
}

/** Fetches files into the cache. What it has fetched stays, whatever stops it. */
export async function download(
  config: Config,
  files: readonly CatalogueFile[],
  mirror: Mirror,
  options: DownloadOptions = {},
): Promise<void> {
  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, ...(options.signal ? [options.signal] : [])]);
  const fetchWithRetries = retrier(options);
  const progress = progressOf(files, options);
  const waiting = files.toReversed();
  const failures: string[] = [];

  async function work(): Promise<void> {
    while (failures.length < mostFailures) {
      const file = waiting.pop();
      if (!file) return;
      const onBytes = (bytes: number): void => progress(file, bytes);
      try {
        await fetchWithRetries({ mirror, file, path: cachedPath(config, file), signal, onBytes });
        onBytes(file.bytes);
      } catch (error) {
        if (!(error instanceof FetchFault)) return stop.abort(error);
        failures.push(`  ${file.address}: ${error.message}`);
      }
    }
  }
  await Promise.all(Array.from({ length: filesAtOnce }, work));
  signal.throwIfAborted();
  if (failures.length > 0) throw refusedFiles(mirror, failures, waiting.length);
}

function refusedFiles(mirror: Mirror, failures: string[], untried: number): UserError {
  const lines = [`${mirror.name} doesn't serve ${counted(failures.length, "file")} as published:`];
  lines.push(...failures.toSorted());
  if (untried > 0) lines.push(`Stopped there, with ${counted(untried, "file")} not tried.`);
  lines.push(
    "Give a --mirror that holds the publishers' bytes, laid out as OWNER/REPOSITORY/COMMIT/PATH.",
  );
  return new UserError(lines.join("\n"));
}

/** A rate limit is the host's, so one file's wait holds up all requests. */
function retrier({
  log,
  retryBaseMs = 1000,
}: DownloadOptions): (transfer: Transfer) => Promise<void> {
  let resumeAt = 0;
  return async (transfer) => {
    const { file, mirror, signal } = transfer;
    for (let tries = 1; ; tries++) {
      while (Date.now() < resumeAt) await sleep(resumeAt - Date.now(), undefined, { signal });
      try {
        return await fetchFile(transfer);
      } catch (error) {
        signal.throwIfAborted();
        if (!(error instanceof FetchFault) || error.kind === "missing" || error.kind === "changed")
          throw error;
        // GitHub's advice, where it names no wait, is at least a minute.
        const usualMs =
          error.kind === "rate limit" ? retryBaseMs * 60 : retryBaseMs * 2 ** (tries - 1);
        const waitMs = error.waitMs ?? usualMs;
        const wait = `${Math.ceil(waitMs / 1000)} s`;
        if (tries === triesPerFile || waitMs > longestWaitMs) {
          const asked = error.waitMs === null ? "" : `, and asks for a wait of ${wait}`;
          throw new IncompleteError(
            `Can't fetch ${file.address} from ${mirror.name}: ${error.message}${asked}. ` +
              "What has been fetched is kept: run the same command again to go on.",
          );
        }
        if (Date.now() >= resumeAt)
          log?.warn(`${mirror.name}: ${error.message}. Trying again in ${wait}.`);
        resumeAt = Math.max(resumeAt, Date.now() + waitMs);
      }
    }
  };
}

/** Counts kilobytes, since the files differ so much in size. */
function progressOf(
  files: readonly CatalogueFile[],
  { onProgress }: JobOptions,
): (file: CatalogueFile, bytes: number) => void {
  const total = sum(files.map((file) => file.bytes));
  const held = new Map<CatalogueFile, number>();
  let done = 0;
  return (file, bytes) => {
    done += bytes - (held.get(file) ?? 0);
    held.set(file, bytes);
    const note = `${megabytes(done)} of ${megabytes(total)}`;
    onProgress?.({ done: Math.ceil(done / 1000), total: Math.ceil(total / 1000), note });
  };
}
