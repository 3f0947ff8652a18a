import { lstatSync } from "node:fs";
import { join } from "node:path";
import { runFiles } from "../../engine/run/metadata.js";
import { UserError } from "../../support/errors.js";

export const bundleFormatVersion = 1;

/** A bundle holds these files and no others. All but the first and the last are as in a run's folder. */
export const bundleFiles = {
  checksums: "bundle.json",
  metadata: runFiles.metadata,
  dataManifest: runFiles.dataManifest,
  cases: runFiles.cases,
  journal: runFiles.journal,
  graded: runFiles.graded,
  floors: runFiles.floors,
  summary: runFiles.summary,
  prompts: "prompts.json",
} as const;

export const checksummedFiles: readonly string[] = Object.values(bundleFiles).filter(
  (name) => name !== bundleFiles.checksums,
);

/** A bundle whose content can't be what `export` wrote. */
export class DamagedBundle extends UserError {}

/** A bundle is a zip file, or a folder with bundle.json. Anything else may name a run. */
export function isBundle(path: string): boolean {
  const kind = (name: string) => lstatSync(name, { throwIfNoEntry: false });
  const found = kind(path);
  if (!found) return /\.zip$/i.test(path);
  return (
    found.isFile() || /\.zip$/i.test(path) || kind(join(path, bundleFiles.checksums)) !== undefined
  );
}
