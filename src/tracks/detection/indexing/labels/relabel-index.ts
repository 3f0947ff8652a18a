import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../../../../config/schema.js";
import { unique } from "../../../../support/collections.js";
import type { Database } from "../../../../support/database.js";
import { UserError } from "../../../../support/errors.js";
import { hashOf } from "../../../../support/hash.js";
import type { JobOptions } from "../../../../support/log.js";
import { IndexTables } from "../../corpus/index-tables.js";
import { indexFiles } from "../../corpus/layout.js";
import { originOf } from "../../formats/origins.js";
import { setTimeZone } from "../../formats/reading/clock.js";
import { createLabelType } from "../../formats/sql/flow-query.js";
import { labelAndOriginSources } from "../../truth/labelled-flows.js";
import type { BuildReport, Labelling, StoredIndex } from "../../truth/manifest.js";
import { addedUnitTypes } from "../../unit-types.js";
import { codeFlows } from "../coded-flows.js";
import { inDraft } from "../draft.js";
import { finishIndex } from "../finish-index.js";
import { rejectsFile } from "../index-store.js";
import type { UnitSettings } from "../unit-settings.js";
import { applyRules, rulesCaveat } from "./apply-rules.js";
import { readRules } from "./read-rules.js";

/** Makes of an index what reading its files would: `flows`, `addresses`, `files` and `uids`. */
async function reopenFlows(database: Database, path: string): Promise<void> {
  const tables = new IndexTables(database, path);
  const flows = tables.file(indexFiles.flows);
  const { labels, origins } = labelAndOriginSources(tables);
  await tables.read(`${createLabelType};
    CREATE TABLE files AS SELECT (row_number() OVER (ORDER BY path))::INTEGER AS file, path
      FROM (SELECT DISTINCT file AS path FROM ${origins} WHERE file IS NOT NULL);
    CREATE TABLE flows AS SELECT capture_id AS capture, src_ip, dst_ip, round(ts_start * 1e6)::BIGINT AS start_us, protocol,
      src_port::USMALLINT AS src_port, dst_port::USMALLINT AS dst_port, bytes_in, bytes_out, pkts_in, pkts_out, tcp_flags,
      round(flow_duration_ms * 1e3)::BIGINT AS duration_us, sampling_rate, label::flow_label AS label, family, uid,
      coalesce(-injected_attack, ${originOf("files.file", "line")}) AS origin
    FROM ${flows} AS visible JOIN ${labels} AS labels USING (flow_id) JOIN ${origins} AS origins USING (flow_id) LEFT JOIN files ON origins.file = path;
    CREATE TABLE uids AS SELECT origin, uid FROM flows WHERE uid IS NOT NULL;
    CREATE TABLE addresses AS SELECT src_ip AS address FROM flows UNION SELECT dst_ip FROM flows`);
}

/** Writes an index with the same flows and units as another, and labels changed by a file of rules. It reads no log. */
export function relabelIndex(
  config: Config,
  { path, manifest }: StoredIndex,
  rulesFile: string,
  job: JobOptions,
): Promise<StoredIndex & { labelling: Labelling }> {
  const settings = manifest.unit_settings as UnitSettings;
  if (hashOf(addedUnitTypes(settings)) !== hashOf(manifest.unit_types ?? [])) {
    throw new UserError(
      `The index ${manifest.dataset_hash} was cut with other unit types than these plugins add: give the --config that built it.`,
    );
  }
  return inDraft(config, job, async (draft) => {
    const { database } = draft;
    const { files, passed_over, rejected_row_count, warnings, timezone, injection, labellings = [] } = manifest;
    await setTimeZone(database, timezone);
    const rules = await readRules(database, rulesFile);
    await reopenFlows(database, path);
    const labelling = await applyRules(database, rulesFile, rules);
    if (labelling.rules.every((rule) => rule.flows_labelled === 0)) return { path, manifest, labelling };

    await codeFlows(database, "ruled_flows");
    await database.run("DROP TABLE flows");
    if (existsSync(join(path, rejectsFile))) copyFileSync(join(path, rejectsFile), join(draft.folder, rejectsFile));
    const report: BuildReport = {
      ...{ files, passed_over, rejected_row_count, warnings, timezone, injection },
      labellings: [...labellings, labelling],
      origins_hash: hashOf([manifest.origins_hash, labelling.rules_hash]),
      caveats: unique([...manifest.caveats, rulesCaveat]),
    };
    const captureNames = new Map(manifest.captures.map(({ capture_id, name }) => [capture_id, name]));
    const { index } = await finishIndex(draft, config, { settings, captureNames, report }, job);
    return { ...index, labelling };
  });
}
