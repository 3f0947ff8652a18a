import { basename, dirname, sep } from "node:path";
import { counted } from "../../../../support/text.js";
import { folderNames } from "./find-files.js";
import type { ReadOptions } from "./options.js";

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
const dated = /(^|\D)(19|20)\d\d[-_./\\]?(0[1-9]|1[0-2])[-_./\\]?(0[1-9]|[12]\d|3[01])([-_T/\\]?\d\d)?$/;

function commonFolder(folders: string[]): string {
  let common = folders[0] ?? ".";
  const holdsAll = (): boolean => folders.every((folder) => `${folder}${sep}`.startsWith(`${common}${sep}`));
  while (!holdsAll() && dirname(common) !== common) common = dirname(common);
  return common;
}

/** Each folder is a capture, unless all are to be one. */
export function captureFolders(folders: string[], { oneCapture }: ReadOptions): CaptureFolders {
  const found = [...folderNames(folders)].map(([folder, name], index) => ({ folder, name, key: folderMark + index }));
  if (oneCapture) {
    const keyOf = new Map(found.map(({ folder }) => [folder, folderMark]));
    return { keyOf, names: new Map([[folderMark, basename(commonFolder(folders)) || "all"]]), warnings: [] };
  }
  const days = found.filter(({ folder }) => dated.test(folder));
  const notice =
    `${counted(days.length, "folder")} are named like dates, such as ${days[0]?.name}, and each was read as a network ` +
    "of its own. If they are days of one network, give --one-capture, so that a host keeps its history.";
  return {
    keyOf: new Map(found.map(({ folder, key }) => [folder, key])),
    names: new Map(found.map(({ key, name }) => [key, name])),
    warnings: days.length > 1 ? [notice] : [],
  };
}
