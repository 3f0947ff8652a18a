import {
  type BigIntStats,
  existsSync,
  lstatSync,
  readdirSync,
  realpathSync,
  statSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { UserError } from "../errors.js";
import { cantRead } from "../files.js";

export interface FoundFile {
  /** As the user would write it. */
  path: string;
  /** With links followed. */
  absolute: string;
  /** The user named it, and not a folder above it. */
  named: boolean;
  /** Of the link itself, if it leads nowhere. */
  stats: BigIntStats;
}

export function isHidden(name: string): boolean {
  return name.startsWith(".") || name === "__MACOSX";
}

/**
 * The files at and under some paths, each once. Hidden files and the folders in `leaveOut` are
 * skipped.
 */
export function findFiles(paths: string[], leaveOut: string[] = []): FoundFile[] {
  const files: FoundFile[] = [];
  const seen = new Set<string>();
  const skipped = new Set(leaveOut.map((path) => resolve(path)));

  function visit(path: string, named: boolean): void {
    const isBrokenLink = !named && !existsSync(path);
    const stats = (isBrokenLink ? lstatSync : statSync)(path, { bigint: true });
    if (named && !stats.isFile() && !stats.isDirectory()) {
      throw new UserError(
        `${path} is a pipe or a device: save what it gives to a file, and name that.`,
      );
    }
    const absolute = isBrokenLink ? resolve(path) : realpathSync.native(path);
    if (seen.has(absolute) || (!named && skipped.has(resolve(path)))) return;
    seen.add(absolute);
    if (stats.isDirectory()) {
      const names = readdirSync(path).filter((name) => !isHidden(name));
      for (const name of names.sort()) visit(join(path, name), false);
    } else if (stats.isFile() || isBrokenLink) {
      files.push({ path, absolute, named, stats });
    }
  }

  for (const path of paths) {
    try {
      visit(path, true);
    } catch (error) {
      if (error instanceof UserError) throw error;
      throw cantRead((error as NodeJS.ErrnoException).path || path, error);
    }
  }
  return files;
}
