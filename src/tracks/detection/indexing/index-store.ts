import { existsSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { join, resolve } from "node:path";
import { codeOf, UserError } from "../../../support/errors.js";
import { makeFolder } from "../../../support/files.js";
import { hashOf } from "../../../support/hash.js";
import { isAlive } from "../../../support/process.js";
import { indexFiles } from "../corpus/layout.js";
import { hasTruthFiles, openIndex, type StoredIndex } from "../truth/manifest.js";

export const rejectsFile = "rejects.jsonl";

/** The index at a path, if all of its files are there. */
export function completeIndex(path: string): StoredIndex | undefined {
  const hasFlowFiles = Object.values(indexFiles).every((name) => existsSync(join(path, name)));
  try {
    return hasFlowFiles && hasTruthFiles(path) ? openIndex(path) : undefined;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/**
 * A hidden working folder beside the indexes, so that a rename can publish from it. Clears those of
 * killed builds.
 */
export function createDraft(root: string): string {
  // Process ids mean nothing on another machine that shares the folder.
  const prefix = `.draft-${hashOf(hostname(), 8)}-`;
  makeFolder(root);
  for (const name of readdirSync(root).filter((other) => other.startsWith(prefix))) {
    const pid = Number.parseInt(name.slice(prefix.length), 10);
    if (!isAlive(pid)) rmSync(join(root, name), { recursive: true, force: true });
  }
  return mkdtempSync(resolve(root, `${prefix}${process.pid}-`));
}

/**
 * Moves a finished folder into place. What was there moves to `aside`, unless a complete index may
 * stay.
 */
export function publish(finished: string, path: string, aside: string, replace: boolean): void {
  const move = (from: string, to: string, tolerated: string[]): boolean => {
    try {
      renameSync(from, to);
      return true;
    } catch (error) {
      if (tolerated.includes(codeOf(error) ?? "")) return false;
      throw error;
    }
  };
  const occupied = ["ENOTEMPTY", "EEXIST", "EPERM"];
  if (move(finished, path, occupied) || (!replace && completeIndex(path))) return;
  move(path, aside, ["ENOENT"]);
  // If this fails too, another build has just put the same index there.
  move(finished, path, occupied);
}
