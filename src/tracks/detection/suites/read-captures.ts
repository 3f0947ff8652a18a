import type { Config } from "../../../config/schema.js";
import { cachedPath } from "../../../data/cache.js";
import type { Source } from "../../../data/catalogue.js";
import { storeCaveats } from "../../../support/caveats.js";
import { sqlText } from "../../../support/database.js";
import { hashOf } from "../../../support/hash.js";
import type { JobOptions } from "../../../support/log.js";
import { createTable, createView, tableOfRows } from "../../../support/tables.js";
import { readFlows } from "../formats/read-flows.js";
import { findFlowFiles } from "../formats/rows/captures.js";
import { type FlowRow, type FlowTables, partOfOrigin } from "../formats/tables.js";
import type { Draft } from "../indexing/draft.js";
import type { BuildReport } from "../truth/manifest.js";
import { type CaptureRule, filesOfCapture, type SuiteCapture } from "./captures.js";
import { inList, inSubnets, ipv4Number } from "./conditions.js";

export interface CaptureFlow extends FlowRow {
  /** The start of its capture's first flow. */
  capture_start_us: number;
}

export interface CaptureReading extends FlowTables<CaptureFlow> {
  report: BuildReport;
}

const labelsCaveat =
  "Most labels are the publishers'. Some are model-labelled, and new consumer devices are presumed clean: " +
  "docs/suites.md lists them.";

/** Reads a suite's captures from the cache, and labels them by its rules. A capture's key is its name. */
export async function readCaptures(
  { database, path: scratch }: Draft,
  config: Config,
  { captures, sources }: { captures: readonly SuiteCapture[]; sources: readonly Source[] },
  job: JobOptions,
): Promise<CaptureReading> {
  const listed = captures.flatMap((capture) =>
    filesOfCapture(capture, sources).map((file) => ({
      path: cachedPath(config, file),
      name: capture.name,
    })),
  );
  const reading = await readFlows(
    database,
    findFlowFiles(listed.map(({ path }) => path)),
    scratch,
    {},
    job,
  );
  const files = await tableOfRows(
    database,
    "capture_files",
    { path: "VARCHAR", name: "VARCHAR" },
    listed,
  );
  const named = `SELECT flows.* REPLACE (name AS capture), ${ipv4Number("dst_ip")} AS dst_number
    FROM ${reading.flows} AS flows
    JOIN ${reading.paths} AS paths ON ${partOfOrigin("origin")} = paths.part JOIN ${files} USING (path)`;
  const starts = await createTable(
    database,
    "capture_starts",
    `SELECT capture, min(start_us) AS capture_start_us FROM (${named}) GROUP BY capture`,
  );
  const flows = await createView<CaptureFlow>(
    database,
    "capture_flows",
    `SELECT * REPLACE (CASE WHEN label = 'malicious' THEN ${familyOf(captures)} END AS family)
    FROM (SELECT * REPLACE (${labelOf(captures)} AS label) FROM (${named}) JOIN ${starts} USING (capture))`,
  );
  const report = {
    ...reading.report,
    // They are about the publishers' files, which a user can't mend.
    warnings: [],
    ...storeCaveats([{ kind: "labels", text: labelsCaveat }]),
    origins_hash: hashOf([listed, captures]),
  };
  return { flows, addresses: reading.addresses, paths: reading.paths, report };
}

function matches(rule: CaptureRule, hosts: readonly string[]): string {
  const { src, dst, protocol, dst_ports, seconds, file_label } = rule;
  const tests = [
    inList("src_ip", src === undefined ? hosts : [src]),
    dst && inSubnets("dst_number", dst),
    protocol && `protocol = '${protocol}'`,
    dst_ports && `dst_port IN (${dst_ports.join(", ")})`,
    seconds && `(start_us - capture_start_us) / 1e6 BETWEEN ${seconds[0]} AND ${seconds[1]}`,
    file_label && `label = '${file_label}'`,
  ];
  return tests.filter(Boolean).join(" AND ");
}

function labelOf(captures: readonly SuiteCapture[]): string {
  const cases = captures.flatMap(({ name, hosts, rules, ignore_file_labels }) => {
    const inCapture = `WHEN capture = ${sqlText(name)}`;
    const byRule = rules.map((rule) => {
      const label = rule.label === "disputed" ? "unlabelled" : rule.label;
      return `${inCapture} AND ${matches(rule, hosts)} THEN '${label}'::flow_label`;
    });
    return ignore_file_labels ? [...byRule, `${inCapture} THEN 'unlabelled'::flow_label`] : byRule;
  });
  return `CASE ${cases.join("\n")} ELSE label END`;
}

/** One name for a capture's malicious flows, whatever its file calls them. */
function familyOf(captures: readonly SuiteCapture[]): string {
  const cases = captures.flatMap(({ name, family }) =>
    family ? `WHEN ${sqlText(name)} THEN ${sqlText(family)}` : [],
  );
  return `CASE capture ${cases.join(" ")} END`;
}
