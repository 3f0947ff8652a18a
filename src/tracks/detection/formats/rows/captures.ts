import { realpathSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { UserError } from "../../../../support/errors.js";
import { type FoundFile, findFiles } from "../../../../support/input/find-files.js";
import type { Input } from "../../../../support/input/input.js";
import { counted } from "../../../../support/text.js";
import type { ReadOptions } from "../options.js";

export interface CaptureFolders {
  /** The value of `capture` for a folder's flows. */
  keyOf: Map<string, string>;
  /** The name of each such value. */
  names: Map<string, string>;
  warnings: string[];
}

/** Keeps a folder's capture apart from any that the rows name. */
const folderMark = "\x01";

/** 2024-03-01, 20240301 or 2024/03/01, perhaps with an hour after it, at the end of a path. */
const dated =
  /(^|\D)(19|20)\d\d[-_./\\]?(0[1-9]|1[0-2])[-_./\\]?(0[1-9]|[12]\d|3[01])([-_T/\\]?\d\d)?$/;

/** The files at and under some paths. The folders in `leaveOut` are not looked into. */
export function findFlowFiles(paths: string[], leaveOut: string[] = []): FoundFile[] {
  const files = findFiles(paths, leaveOut);
  if (files.length > 0) return files;
  throw new UserError(`There are no files in ${paths.join(", ")}: name a folder of flow files.`);
}

/** Azure's storage accounts have a folder for each hour of each network card. */
const datedByKeys = /y=\d{4}.m=\d\d.d=\d\d/;

/** The absolute path of a file's folder. An archive counts as unpacked where it lies. */
export function folderOf({ file, member = "" }: Input): string {
  return join(realpathSync.native(dirname(file.path)), dirname(member));
}

/** The shortest ends of these folders' paths that tell them apart. */
function folderNames(folders: string[]): Map<string, string> {
  function tail(folder: string, depth: number): string {
    if (depth === 1 || dirname(folder) === folder) return basename(folder) || folder;
    return join(tail(dirname(folder), depth - 1), basename(folder));
  }
  const distinct = [...new Set(folders)];
  for (let depth = 1; ; depth++) {
    const names = distinct.map((folder) => [folder, tail(folder, depth)] as const);
    if (new Set(names.map(([, name]) => name)).size === distinct.length) return new Map(names);
  }
}

function commonFolder(folders: string[]): string {
  let common = folders[0] ?? ".";
  const holdsAll = (): boolean =>
    folders.every((folder) => `${folder}${sep}`.startsWith(`${common}${sep}`));
  while (!holdsAll() && dirname(common) !== common) common = dirname(common);
  return common;
}

/** Each folder is a capture, unless all are to be one. */
export function captureFolders(folders: string[], { oneCapture }: ReadOptions): CaptureFolders {
  const found = [...folderNames(folders)].map(([folder, name], index) => ({
    folder,
    name,
    key: folderMark + index,
  }));
  if (oneCapture) {
    const keyOf = new Map(found.map(({ folder }) => [folder, folderMark]));
    return {
      keyOf,
      names: new Map([[folderMark, basename(commonFolder(folders)) || "all"]]),
      warnings: [],
    };
  }
  const days = found.filter(({ folder }) => dated.test(folder) || datedByKeys.test(folder));
  const notice =
    `${counted(days.length, "folder")} are named like dates, such as ${days[0]?.name}, ` +
    "and each was read as a network of its own. If they are days of one network, " +
    "give --one-capture, so that a host keeps its history.";
  return {
    keyOf: new Map(found.map(({ folder, key }) => [folder, key])),
    names: new Map(found.map(({ key, name }) => [key, name])),
    warnings: days.length > 1 ? [notice] : [],
  };
}
