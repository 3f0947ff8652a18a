import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../../../config/schema.js";
import { unique } from "../../../support/collections.js";
import { hashOf } from "../../../support/hash.js";
import type { JobOptions } from "../../../support/log.js";
import { dropFlows, type Reading, readFlows, writeRejects } from "../formats/read-flows.js";
import { setTimeZone } from "../formats/reading/clock.js";
import type { InputFile } from "../formats/reading/find-files.js";
import type { ReadOptions } from "../formats/reading/options.js";
import { refuseBadRows, requireFlows } from "../formats/refuse-reading.js";
import type { BuildReport } from "../truth/manifest.js";
import { codeFlows } from "./coded-flows.js";
import { type Draft, inDraft } from "./draft.js";
import { type Build, finishIndex } from "./finish-index.js";
import { rejectsFile } from "./index-store.js";
import { unitSettings } from "./unit-settings.js";

export interface BuildOptions extends ReadOptions {
  /** Writes the index again even if it is there. */
  rebuild?: boolean;
  skipBadRows?: boolean;
  /** A file of label rules. */
  labels?: string;
  /** How many synthetic attacks to lay over the real hosts, and the seed that chooses them. */
  inject?: number;
  seed?: number;
  /** More sentences for every table of results to repeat. */
  caveats?: string[];
}

async function readAll(
  { database, path, folder }: Draft,
  config: Config,
  inputs: InputFile[],
  options: BuildOptions,
  job: JobOptions,
): Promise<Reading> {
  const rejects = join(folder, rejectsFile);
  const reading = await readFlows(database, inputs, path, options, job);
  await writeRejects(database, rejects);
  if (reading.badRows.count > 0 && !options.skipBadRows) {
    const kept = join(config.paths.cache_dir, rejectsFile);
    mkdirSync(config.paths.cache_dir, { recursive: true });
    copyFileSync(rejects, kept);
    refuseBadRows(reading, kept);
  }
  requireFlows(reading);
  return reading;
}

/** Reads the files, and writes their index unless it is there. */
export function readAndIndex(
  config: Config,
  inputs: InputFile[],
  options: BuildOptions,
  job: JobOptions,
): Promise<Build> {
  return inDraft(config, job, async (draft) => {
    const { database } = draft;
    const { timezone, rebuild, labels, inject, seed = 0, caveats = [] } = options;
    // A slip in the rules is known before any log is read.
    await setTimeZone(database, timezone);
    const rules =
      labels === undefined
        ? []
        : await (await import("./labels/read-rules.js")).readRules(database, labels, options.dateOrder);
    const { report: read, captureNames, originsHash } = await readAll(draft, config, inputs, options, job);
    const report: BuildReport = {
      ...read,
      timezone,
      origins_hash: originsHash,
      caveats: unique([...read.caveats, ...caveats]),
    };

    let flows = "flows";
    if (labels !== undefined) {
      const labelling = await import("./labels/apply-rules.js");
      const done = await labelling.applyRules(database, labels, rules);
      report.labellings = [done];
      report.origins_hash = hashOf([originsHash, done.rules_hash]);
      report.warnings.push(...labelling.ruleWarnings(done, timezone));
      if (done.rules.some((rule) => rule.flows_labelled > 0)) report.caveats.push(labelling.rulesCaveat);
      flows = "ruled_flows";
    }
    if (inject !== undefined) {
      const { injectAttacks, injectionCaveat } = await import("./injection/inject.js");
      const { attacks, warnings } = await injectAttacks(database, flows, { count: inject, seed, captureNames }, job);
      report.injection = { seed, attacks };
      report.warnings.push(...warnings);
      report.caveats.unshift(injectionCaveat(inject));
      flows = "attacked_flows";
    }

    job.onProgress?.({ done: inputs.length, total: inputs.length + 1, note: "indexing" });
    await codeFlows(database, flows);
    await dropFlows(database);
    return finishIndex(draft, config, { settings: unitSettings(config), captureNames, report, rebuild }, job);
  });
}
