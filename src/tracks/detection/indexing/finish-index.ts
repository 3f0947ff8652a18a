import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../../../config/schema.js";
import { unique } from "../../../support/collections.js";
import { writeJson } from "../../../support/files.js";
import type { JobOptions } from "../../../support/log.js";
import { truthFiles } from "../truth/layout.js";
import { type BuildReport, type IndexManifest, indexFormatVersion, type StoredIndex } from "../truth/manifest.js";
import { addedUnitTypes } from "../unit-types.js";
import type { Draft } from "./draft.js";
import { type Capture, identify } from "./identity.js";
import { publish, rejectsFile, soundIndex } from "./index-store.js";
import { cutUnits, sortFlows } from "./index-tables.js";
import type { UnitSettings } from "./unit-settings.js";
import { summarizeIndex, writeIndexFiles, writeSideFiles } from "./write-index.js";

export interface Build {
  index: StoredIndex;
  report: BuildReport;
  cached: boolean;
}

interface Terms {
  settings: UnitSettings;
  captureNames: Map<string, string>;
  report: BuildReport;
  rebuild?: boolean;
}

/**
 * An index that is there keeps its flows and units. It must not hide the caveats or rejected rows of a later reading,
 * nor point to lines of files that have moved since.
 */
async function amend(
  draft: Draft,
  existing: StoredIndex,
  report: BuildReport,
  captures: Capture[],
): Promise<StoredIndex> {
  const { path, manifest } = existing;
  const caveats = unique([...manifest.caveats, ...report.caveats]);
  const hasMoved = report.origins_hash !== manifest.origins_hash;
  if (!hasMoved && caveats.length === manifest.caveats.length) return existing;
  const { labellings: _rules, injection: _attacks, timezone: _zone, ...lasting } = manifest;
  const amended = { ...lasting, ...report, caveats };
  if (hasMoved) {
    await sortFlows(draft.database, captures);
    const names = [...(await writeSideFiles(draft.database, draft.folder)), rejectsFile];
    for (const name of names.filter((file) => existsSync(join(draft.folder, file))))
      renameSync(join(draft.folder, name), join(path, name));
  }
  writeJson(join(path, truthFiles.manifest), amended);
  return { path, manifest: amended };
}

/** Makes an index of what `codeFlows` left in the draft, unless it is there. The draft's folder has the rejects. */
export async function finishIndex(draft: Draft, config: Config, terms: Terms, job: JobOptions): Promise<Build> {
  const { database, folder } = draft;
  const { settings, rebuild = false } = terms;
  const { datasetHash, captures, warnings } = await identify(database, terms.captureNames, settings);
  const report = { ...terms.report, warnings: unique([...terms.report.warnings, ...warnings]) };
  const path = join(config.paths.index_root, datasetHash);
  const existing = rebuild ? undefined : soundIndex(path);
  if (existing) return { index: await amend(draft, existing, report, captures), report, cached: true };

  await sortFlows(database, captures);
  await cutUnits(database, settings);
  await writeIndexFiles(database, folder);
  const added = addedUnitTypes(settings);
  const manifest: IndexManifest = {
    format_version: indexFormatVersion,
    dataset_hash: datasetHash,
    unit_settings: settings,
    ...(added.length > 0 && { unit_types: added }),
    ...(await summarizeIndex(database, captures)),
    ...report,
  };
  writeJson(join(folder, truthFiles.manifest), manifest);
  job.signal?.throwIfAborted();
  publish(folder, path, join(draft.path, "replaced"), rebuild);
  return { index: { path, manifest }, report, cached: false };
}
