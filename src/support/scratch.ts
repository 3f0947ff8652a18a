import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { makeFolder } from "./files.js";

type Work<Result> = (folder: string) => Promise<Result>;

/** Gives the work a private folder among the system's temporary files. */
export async function withScratch<Result>(work: Work<Result>): Promise<Result> {
  return removingAfter(mkdtempSync(join(tmpdir(), "socbench-")), work);
}

/**
 * Gives the work a hidden folder in `parent`, from which a rename makes its result appear whole or
 * not at all. The folder may itself be renamed, so it has ordinary permissions, which `mkdtemp`
 * wouldn't give.
 */
export async function withDraft<Result>(parent: string, work: Work<Result>): Promise<Result> {
  const draft = join(parent, `.draft-${randomUUID()}`);
  makeFolder(draft);
  return removingAfter(draft, work);
}

export async function removingAfter<Result>(folder: string, work: Work<Result>): Promise<Result> {
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
