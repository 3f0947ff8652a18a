import { existsSync } from "node:fs";
import { join } from "node:path";
import { runFiles, type StoredRun } from "../engine/run/metadata.js";
import { readJson } from "../support/files.js";
import { isObject } from "../support/json.js";

/** A summary of socbench 0.1 names none, and is of version 1. */
export function graderVersionOf(summary: unknown): number {
  return isObject(summary) && typeof summary.grader_version === "number"
    ? summary.grader_version
    : 1;
}

/** The version of the grader behind a run's stored grades. Null if it has no summary. */
export function storedGraderVersion({ dir }: StoredRun): number | null {
  const path = join(dir, runFiles.summary);
  return existsSync(path) ? graderVersionOf(readJson(path)) : null;
}
