import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { codeOf, messageOf, UserError } from "./errors.js";

const causes: Record<string, string> = {
  ENOENT: "it doesn't exist",
  EISDIR: "it is a folder, not a file",
  ENOTDIR: "a part of the path is a file, not a folder",
  EEXIST: "a file of that name is in the way",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the file system is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file has reached the size limit",
};

/** Why a file operation failed, in words, or undefined if the file system isn't the cause. */
export function fileFault(error: unknown): string | undefined {
  // DuckDB gives the system's words, but no code.
  const isDiskFull = /^IO Error:.*No space left on device/s.test(messageOf(error));
  const code = isDiskFull ? "ENOSPC" : codeOf(error);
  return causes[code ?? ""];
}

/** Makes a folder and its parents. Node's own recursive form reports a read-only parent as a missing path. */
export function makeFolder(path: string): void {
  if (!existsSync(dirname(path))) makeFolder(dirname(path));
  try {
    mkdirSync(path);
  } catch (error) {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw error;
  }
}

export function cantRead(path: string, error: unknown): UserError {
  return new UserError(`Can't read ${path}: ${fileFault(error) ?? messageOf(error)}.`);
}

export function readText(path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    throw cantRead(path, error);
  }
}

export function readJson(path: string): unknown {
  const text = readText(path);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UserError(`${path} is not valid JSON: ${messageOf(error)}.`);
  }
}

/** Reads one of our own stored documents, and refuses one from a later release. */
export function readVersioned<Document>(path: string, newestVersion: number): Document {
  const document = readJson(path) as { format_version?: unknown } | null;
  const version = document?.format_version;
  if (typeof version !== "number") {
    throw new UserError(`${path} has no format_version, so socbench didn't write it.`);
  }
  if (version > newestVersion) {
    throw new UserError(
      `${path} has format_version ${version}, but this socbench reads up to ${newestVersion}: upgrade it.`,
    );
  }
  return document as Document;
}

/** A reader sees the old content or the new, never a part. */
export function writeWhole(path: string, text: string): void {
  makeFolder(dirname(path));
  const draft = `${path}.${process.pid}.tmp`;
  writeFileSync(draft, text);
  renameSync(draft, path);
}

export function writeJson(path: string, value: unknown): void {
  writeWhole(path, `${JSON.stringify(value, null, 2)}\n`);
}

/**
 * The names of the folders under `root` that hold the file `marker`, in order.
 * Drafts, named with a dot, are left out.
 */
export function foldersWith(root: string, marker: string): string[] {
  if (!existsSync(root)) return [];
  return readdirSync(root)
    .filter((name) => !name.startsWith(".") && existsSync(join(root, name, marker)))
    .sort();
}

export interface StoredKind {
  /** What the user calls it, such as "index". */
  noun: string;
  root: string;
  marker: string;
  /** How to make one, for when there is none. */
  advice: string;
}

/** Finds a stored folder by its name, a unique prefix of it, or its path. */
export function findStored({ noun, root, marker, advice }: StoredKind, reference: string): string {
  const names = foldersWith(root, marker);
  if (names.includes(reference)) return join(root, reference);
  if (reference !== "" && existsSync(join(reference, marker))) return reference;
  const [match, ...others] = names.filter((name) => reference !== "" && name.startsWith(reference));
  if (match === undefined) {
    const known = names.length > 0 ? `choose from ${names.slice(-5).join(", ")}, or ` : "";
    throw new UserError(`No ${noun} in ${root} matches "${reference}": ${known}${advice}.`);
  }
  if (others.length > 0) {
    throw new UserError(
      `"${reference}" matches more than one ${noun} (${match}, ${others[0]}): give more of it.`,
    );
  }
  return join(root, match);
}
