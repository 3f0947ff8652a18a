import { mkdirSync } from "node:fs";
import { totalmem } from "node:os";
import { join } from "node:path";
import type { Config } from "../../../config/schema.js";
import { type Database, isOutOfDisk, withDatabase } from "../../../support/database.js";
import { UserError } from "../../../support/errors.js";
import type { JobOptions } from "../../../support/log.js";
import { removingAfter } from "../../../support/scratch.js";
import { createDraft } from "./index-store.js";

/** Where an index is made. `folder` is what becomes the index; the rest of `path` is scratch. */
export interface Draft {
  database: Database;
  path: string;
  folder: string;
}

/** Gives the work a draft, which goes when the work ends. */
export async function inDraft<Result>(
  config: Config,
  job: JobOptions,
  work: (draft: Draft) => Promise<Result>,
): Promise<Result> {
  return removingAfter(createDraft(config.paths.index_root), async (path) => {
    try {
      const folder = join(path, "index");
      mkdirSync(folder);
      // Beyond this, DuckDB spills to the draft.
      const memory = Math.min(1650, Math.floor(totalmem() / 2 ** 21));
      const settings = { memory_limit: `${memory}MiB`, temp_directory: join(path, "spill") };
      return await withDatabase(
        (database) => work({ database, path, folder }),
        settings,
        job.signal,
      );
    } catch (error) {
      job.signal?.throwIfAborted();
      if (!isOutOfDisk(error)) throw error;
      throw new UserError(
        `The disk of ${config.paths.index_root} is full: free some space, or change paths.index_root.`,
      );
    }
  });
}
