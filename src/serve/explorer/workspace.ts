import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import type { Config } from "../../config/schema.js";
import { dataRootPath } from "../../engine/plan/data-source.js";
import { dataPathOf, openRun, runFiles, type StoredRun } from "../../engine/run/metadata.js";
import { UserError } from "../../support/errors.js";
import { foldersWith } from "../../support/files.js";
import { tracks } from "../../tracks.js";
import { NotFound } from "./not-found.js";
import { trackOf } from "./track-of-run.js";

/**
 * All that the explorer may read: the working folder, and the folders that the config names for runs and data. A run
 * may have come from someone else, so neither its links nor the paths in its files are followed out of them.
 */
export class Workspace {
  readonly config: Config;
  private readonly folder: string;

  constructor(config: Config, folder: string) {
    this.config = config;
    this.folder = folder;
  }

  runNames(): string[] {
    return foldersWith(this.config.paths.runs_root, runFiles.metadata);
  }

  /** By the exact name of its folder, which stands for its id. A name is never taken as a path. */
  run(name: string, known: readonly string[] = this.runNames()): StoredRun {
    const root = this.config.paths.runs_root;
    if (!known.includes(name)) throw new NotFound(`There is no run "${name}" in ${root}.`);
    const dir = join(root, name);
    this.requireInside(dir);
    const { metadata } = openRun(dir);
    return { dir, metadata: { ...metadata, run_id: name } };
  }

  /** To be called before a run's data is opened. It checks the file or folder that would be. */
  requireDataInside(run: StoredRun): void {
    const path = dataPathOf(run, dataRootPath(this.config, trackOf(run).dataRoot));
    if (path !== undefined) this.requireInside(path);
  }

  hasDataInside(run: StoredRun): boolean {
    try {
      this.requireDataInside(run);
      return true;
    } catch (error) {
      if (error instanceof UserError) return false;
      throw error;
    }
  }

  private requireInside(path: string): void {
    const dataRoots = tracks
      .all()
      .flatMap(({ dataRoot }) => dataRootPath(this.config, dataRoot) ?? []);
    const { runs_root, cache_dir } = this.config.paths;
    const roots = [this.folder, runs_root, cache_dir, ...dataRoots]
      .filter(existsSync)
      .map((root) => realpathSync(root));
    const seen = new Set<string>();
    const check = (one: string): void => {
      if (!existsSync(one)) return;
      const real = realpathSync(one);
      if (!roots.some((root) => isWithin(root, real))) {
        throw new UserError(
          `${one} lies outside the workspace, where the explorer doesn't read: copy it in.`,
        );
      }
      if (seen.has(real)) return;
      seen.add(real);
      for (const entry of entriesOf(real)) if (!entry.isFile()) check(join(one, entry.name));
    };
    check(path);
  }
}

function isWithin(root: string, path: string): boolean {
  const way = relative(root, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

function entriesOf(path: string): Dirent[] {
  return statSync(path).isDirectory() ? readdirSync(path, { withFileTypes: true }) : [];
}
