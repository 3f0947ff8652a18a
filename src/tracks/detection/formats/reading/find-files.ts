import { type BigIntStats, existsSync, lstatSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { messageOf, UserError } from "../../../../support/errors.js";
import { fileFault } from "../../../../support/files.js";

export interface InputFile {
  /** As the user would write it. */
  path: string;
  absolute: string;
  /** The absolute path of its folder, which is its capture unless its rows name one. */
  folder: string;
  /** The user named it, so it can't be passed over. */
  named: boolean;
  stats: BigIntStats;
}

/** The files at and under some paths, each once. Hidden files and the folders in `leaveOut` are not looked into. */
export function findFiles(paths: string[], leaveOut: string[] = []): InputFile[] {
  const files: InputFile[] = [];
  const seen = new Set<string>();
  const outputs = new Set(leaveOut.map((path) => resolve(path)));

  function visit(path: string, named: boolean): void {
    const isDangling = !named && !existsSync(path);
    const stats = (isDangling ? lstatSync : statSync)(path, { bigint: true });
    const real = isDangling ? resolve(path) : realpathSync.native(path);
    if (seen.has(real) || (!named && outputs.has(resolve(path)))) return;
    seen.add(real);
    if (stats.isDirectory()) {
      for (const name of readdirSync(path).sort()) if (!isHidden(name)) visit(join(path, name), false);
    } else if (stats.isFile() || isDangling) {
      files.push({ path, absolute: real, folder: realpathSync.native(dirname(path)), named, stats });
    } else if (named) {
      throw new UserError(`${path} is a pipe or a device: save its flows to a file, and name that.`);
    }
  }

  for (const path of paths) {
    try {
      visit(path, true);
    } catch (error) {
      if (error instanceof UserError) throw error;
      const where = (error as NodeJS.ErrnoException).path || path;
      throw new UserError(
        `Can't read ${where}: ${fileFault(error) ?? messageOf(error)}. Name a flow file or a folder.`,
      );
    }
  }
  if (files.length === 0)
    throw new UserError(`There are no files in ${paths.join(", ")}: name a folder of flow files.`);
  return files;
}

function isHidden(name: string): boolean {
  return name.startsWith(".") || name === "__MACOSX";
}

/** The shortest ends of these folders' paths that tell them apart. */
export function folderNames(folders: string[]): Map<string, string> {
  const tail = (folder: string, depth: number): string =>
    depth === 1 || dirname(folder) === folder
      ? basename(folder) || folder
      : join(tail(dirname(folder), depth - 1), basename(folder));
  const distinct = [...new Set(folders)];
  for (let depth = 1; ; depth++) {
    const names = distinct.map((folder) => [folder, tail(folder, depth)] as const);
    if (new Set(names.map(([, name]) => name)).size === distinct.length) return new Map(names);
  }
}
