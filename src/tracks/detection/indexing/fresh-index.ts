import { copyFileSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../../../config/schema.js";
import type { Caveat } from "../../../support/caveats.js";
import { asCaveat, readCaveats, storeCaveats } from "../../../support/caveats.js";
import { makeFolder } from "../../../support/files.js";
import { hashOf } from "../../../support/hash.js";
import type { FoundFile } from "../../../support/input/find-files.js";
import type { JobOptions } from "../../../support/log.js";
import { dropTables } from "../../../support/tables.js";
import { setTimeZone } from "../formats/dates.js";
import type { ReadOptions } from "../formats/options.js";
import {
  type Reading,
  readFlows,
  refuseBadRows,
  requireFlows,
  writeRejects,
} from "../formats/read-flows.js";
import type { BuildReport } from "../truth/manifest.js";
import { codeFlows } from "./coded-flows.js";
import { type Draft, inDraft } from "./draft.js";
import { type Build, finishIndex } from "./finish-index.js";
import { rejectsFile } from "./index-store.js";
import { injectionCaveat } from "./injection/notices.js";
import { injectionVersion } from "./injection/version.js";
import type { LabelRule } from "./labels/read-rules.js";
import { recordOptions } from "./recorded-options.js";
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
  /** More for every table of results to repeat. */
  caveats?: (Caveat | string)[];
}

async function readAll(
  { database, path, folder }: Draft,
  config: Config,
  files: FoundFile[],
  options: BuildOptions,
  job: JobOptions,
): Promise<Reading> {
  const rejects = join(folder, rejectsFile);
  const reading = await readFlows(database, files, path, options, job);
  await writeRejects(database, reading, rejects);
  if (reading.badRows.count > 0 && !options.skipBadRows) {
    const kept = join(config.paths.cache_dir, rejectsFile);
    makeFolder(config.paths.cache_dir);
    copyFileSync(rejects, kept);
    refuseBadRows(reading, kept);
  }
  requireFlows(reading);
  return reading;
}

async function readLabelRules(
  { database }: Draft,
  { labels, timezone, dateOrder }: BuildOptions,
): Promise<LabelRule[]> {
  if (labels === undefined) return [];
  const { readRules } = await import("./labels/read-rules.js");
  await setTimeZone(database, timezone);
  return readRules(database, labels, dateOrder);
}

/**
 * Reads the files, labels their flows, injects attacks, and writes the index unless it is there.
 */
export function readAndIndex(
  config: Config,
  files: FoundFile[],
  options: BuildOptions,
  job: JobOptions,
): Promise<Build> {
  return inDraft(config, job, async (draft) => {
    const { database } = draft;
    const { timezone, rebuild, labels, inject, seed = 0 } = options;
    // A mistake in the rules is known before any log is read.
    const rules = await readLabelRules(draft, options);
    const reading = await readAll(draft, config, files, options, job);
    const { captureNames, sensorLimits, originsHash } = reading;
    const report: BuildReport = {
      ...reading.report,
      timezone,
      reading: recordOptions(options),
      origins_hash: originsHash,
    };
    const caveats = [...readCaveats(reading.report), ...(options.caveats ?? []).map(asCaveat)];

    let { flows } = reading;
    if (labels !== undefined) {
      const { applyRules, ruleWarnings, rulesCaveat } = await import("./labels/apply-rules.js");
      const { flows: labelled, labelling } = await applyRules(database, reading, labels, rules);
      flows = labelled;
      report.labellings = [labelling];
      report.origins_hash = hashOf([originsHash, labelling.rules_hash]);
      report.warnings.push(...ruleWarnings(labelling, timezone));
      if (labelling.rules.some((rule) => rule.flows_labelled > 0)) caveats.push(rulesCaveat);
    }
    if (inject !== undefined) {
      const { injectAttacks } = await import("./injection/inject.js");
      const version = options.asFirstRelease ? 1 : injectionVersion;
      const request = { count: inject, seed, version, captureNames } as const;
      const injected = await injectAttacks(database, { ...reading, flows }, request, job);
      flows = injected.flows;
      report.injection = { version, seed, attacks: injected.attacks };
      report.warnings.push(...injected.warnings);
      caveats.unshift({ kind: "injected_attacks", text: injectionCaveat(inject) });
    }
    Object.assign(report, storeCaveats(caveats));

    job.onProgress?.({ done: files.length, total: files.length + 1, note: "indexing" });
    const coded = await codeFlows(database, { ...reading, flows });
    await dropTables(database, reading.rows, reading.addresses);
    const settings = unitSettings(config);
    return finishIndex(
      draft,
      config,
      { coded, settings, captureNames, sensorLimits, report, rebuild },
      job,
    );
  });
}
