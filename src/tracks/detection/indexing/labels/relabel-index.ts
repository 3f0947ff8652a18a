import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../../../../config/schema.js";
import { readCaveats, storeCaveats } from "../../../../support/caveats.js";
import { UserError } from "../../../../support/errors.js";
import { hashOf } from "../../../../support/hash.js";
import type { JobOptions } from "../../../../support/log.js";
import { dropTables } from "../../../../support/tables.js";
import { setTimeZone } from "../../formats/dates.js";
import type { BuildReport, Labelling, StoredIndex } from "../../truth/manifest.js";
import { reopenFlows } from "../../truth/reopen-flows.js";
import { addedUnitTypes } from "../../unit-types.js";
import { codeFlows } from "../coded-flows.js";
import { inDraft } from "../draft.js";
import { finishIndex } from "../finish-index.js";
import { rejectsFile } from "../index-store.js";
import type { UnitSettings } from "../unit-settings.js";
import { applyRules, rulesCaveat } from "./apply-rules.js";
import { readRules } from "./read-rules.js";

/**
 * Writes an index with the same flows and units as another, and labels changed by a file of rules.
 * It reads no log.
 */
export function relabelIndex(
  config: Config,
  { path, manifest }: StoredIndex,
  rulesFile: string,
  job: JobOptions,
): Promise<StoredIndex & { labelling: Labelling }> {
  const settings = manifest.unit_settings as UnitSettings;
  if (hashOf(addedUnitTypes(settings)) !== hashOf(manifest.unit_types ?? [])) {
    throw new UserError(
      `The index ${manifest.dataset_hash} was cut with other unit types ` +
        "than these plugins add: give the --config that built it.",
    );
  }
  return inDraft(config, job, async (draft) => {
    const { database } = draft;
    const {
      files,
      passed_over,
      rejected_row_count,
      warnings,
      timezone,
      reading,
      injection,
      labellings = [],
    } = manifest;
    await setTimeZone(database, timezone);
    const rules = await readRules(database, rulesFile, reading?.date_order);
    const stored = await reopenFlows(database, path);
    const { flows, labelling } = await applyRules(database, stored, rulesFile, rules);
    if (labelling.rules.every((rule) => rule.flows_labelled === 0))
      return { path, manifest, labelling };

    const coded = await codeFlows(database, { ...stored, flows });
    await dropTables(database, stored.flows);
    if (existsSync(join(path, rejectsFile)))
      copyFileSync(join(path, rejectsFile), join(draft.folder, rejectsFile));
    const report: BuildReport = {
      ...{ files, passed_over, rejected_row_count, warnings, timezone, reading, injection },
      labellings: [...labellings, labelling],
      origins_hash: hashOf([manifest.origins_hash, labelling.rules_hash]),
      ...storeCaveats([...readCaveats(manifest), rulesCaveat]),
    };
    const captureNames = new Map(
      manifest.captures.map(({ capture_id, name }) => [capture_id, name]),
    );
    const sensorLimits = new Map(Object.entries(manifest.sensor_limits ?? {}));
    const { index } = await finishIndex(
      draft,
      config,
      { coded, settings, captureNames, sensorLimits, report },
      job,
    );
    return { ...index, labelling };
  });
}
