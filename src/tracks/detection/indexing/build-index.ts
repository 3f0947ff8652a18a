import { statSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../../../config/schema.js";
import { mergeCaveats } from "../../../support/caveats.js";
import { UserError } from "../../../support/errors.js";
import type { FoundFile } from "../../../support/input/find-files.js";
import type { JobOptions } from "../../../support/log.js";
import { findFlowFiles } from "../formats/rows/captures.js";
import type { BuildReport, StoredIndex } from "../truth/manifest.js";
import type { BuildOptions } from "./fresh-index.js";
import { completeIndex } from "./index-store.js";
import { readStamp, stampPath, writeStamp } from "./stamps.js";

export interface IndexRequest extends Omit<BuildOptions, "aliases"> {
  /** Flow files, and folders of them. */
  paths: string[];
}

/**
 * The manifest's account of files and rows is that of this reading, even if the index was there
 * already.
 */
export type BuiltIndex = StoredIndex & { cached: boolean };

function logAndReturn(
  index: StoredIndex,
  report: BuildReport,
  cached: boolean,
  { log }: JobOptions,
): BuiltIndex {
  const shown = report.passed_over.slice(0, 10);
  for (const { path, reason } of shown) log?.info(`Passed over ${path}: ${reason}.`);
  const more = report.passed_over.length - shown.length;
  if (more > 0) log?.info(`Passed over ${more} more, which the manifest lists.`);
  for (const warning of report.warnings) log?.warn(warning);
  const caveats = mergeCaveats(index.manifest, report);
  return { path: index.path, manifest: { ...index.manifest, ...report, ...caveats }, cached };
}

function rulesFile(path: string): FoundFile {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new UserError(`There is no file ${path}: give --labels a CSV of label rules.`);
  return findFlowFiles([path])[0] as FoundFile;
}

/**
 * Indexes flow files into `indexes/<dataset_hash>/`. Files that are as they were at the last build
 * are not read.
 */
export async function buildIndex(
  config: Config,
  request: IndexRequest,
  job: JobOptions = {},
): Promise<BuiltIndex> {
  const { paths, rebuild, ...given } = request;
  const { labels, inject, seed } = given;
  if (seed !== undefined && inject === undefined)
    throw new UserError("--seed chooses injected attacks: give --inject N too.");
  const aliases =
    config.schema_path && (await import("./schema-aliases.js")).readAliases(config.schema_path);
  const options = { ...given, aliases: aliases || undefined };
  const outputs = Object.values(config.paths);
  const rules = labels === undefined ? [] : [rulesFile(labels)];
  // A file of rules that is kept among the logs is not one of them.
  const inputs = findFlowFiles(paths, outputs).filter(
    ({ absolute }) => absolute !== rules[0]?.absolute,
  );
  if (inputs.length === 0)
    throw new UserError(`${labels} is the file of label rules: name flow files too.`);

  const stampFile = stampPath(config, [...inputs, ...rules], options);
  const stamp = rebuild ? undefined : readStamp(stampFile);
  const known = stamp && completeIndex(join(config.paths.index_root, stamp.dataset_hash));
  if (
    known &&
    known.manifest.origins_hash === stamp.report.origins_hash &&
    stamp.report.caveats.every((caveat) => known.manifest.caveats.includes(caveat))
  ) {
    return logAndReturn(known, stamp.report, true, job);
  }

  const { readAndIndex } = await import("./fresh-index.js");
  const readFrom = Date.now();
  const { index, report, cached } = await readAndIndex(
    config,
    inputs,
    { ...options, rebuild },
    job,
  );
  job.onProgress?.({ done: inputs.length + 1, total: inputs.length + 1 });
  // A file that changed while it was read has another stamp by now, so this one can't mislead.
  writeStamp(
    stampFile,
    { dataset_hash: index.manifest.dataset_hash, report },
    [...inputs, ...rules],
    readFrom,
  );
  return logAndReturn(index, report, cached, job);
}
