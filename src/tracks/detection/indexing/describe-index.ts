import { join } from "node:path";
import { compareText, countBy, groupBy } from "../../../support/collections.js";
import { sum } from "../../../support/numbers.js";
import { counted, grouped } from "../../../support/text.js";
import { textTable } from "../../../support/text-table.js";
import { loudnesses, playedLabels } from "../label-names.js";
import { truthFiles } from "../truth/layout.js";
import type { IndexManifest, Labelling } from "../truth/manifest.js";
import { unitTypesOf } from "../unit-types.js";
import type { BuiltIndex } from "./build-index.js";
import { rejectsFile } from "./index-store.js";
import { attackedHostCount } from "./injection/notices.js";

const capturesShown = 20;

const minute = (seconds: number): string =>
  new Date(seconds * 1000).toISOString().slice(0, 16).replace("T", " ");

function captureTable({ captures }: IndexManifest): string {
  const rows = captures.slice(0, capturesShown).map((capture) => {
    const {
      flow_count,
      malicious_flow_count,
      benign_flow_count,
      unlabelled_flow_count,
      eval_unit_count,
    } = capture;
    const counts = [
      flow_count,
      malicious_flow_count,
      benign_flow_count,
      unlabelled_flow_count,
      eval_unit_count,
    ];
    return [
      capture.name,
      minute(capture.ts_start_min),
      minute(capture.ts_start_max),
      ...counts.map(grouped),
    ];
  });
  const heading = [
    "Capture",
    "From (UTC)",
    "To",
    "Flows",
    "Malicious",
    "Benign",
    "Unlabelled",
    "Units",
  ];
  const more = captures.length > rows.length ? `\nand ${captures.length - rows.length} more` : "";
  return textTable(heading, rows, 3) + more;
}

function strataTable({ strata }: IndexManifest): string {
  const labels = [...playedLabels(strata), "unlabelled"];
  const rows = unitTypesOf(strata).map((type) => [
    type,
    ...labels.map((label) => grouped(strata[`${type}:${label}`] ?? 0)),
  ]);
  return textTable(["Units", ...labels], rows);
}

export function describeLabelling({ file, rules }: Labelling): string {
  const flows = [...groupBy(rules, (rule) => rule.label)].map(
    ([label, own]) => `${counted(sum(own.map((rule) => rule.flows_labelled)), "flow")} ${label}`,
  );
  return `${file}: ${counted(rules.length, "rule")} labelled ${flows.join(", ") || "nothing"}.`;
}

function injectionTable({ injection }: IndexManifest): string[] {
  if (!injection) return [];
  const { attacks, seed } = injection;
  const hosts = attackedHostCount(attacks);
  const families = [...groupBy(attacks, ({ family }) => family)].sort(([a], [b]) =>
    compareText(a, b),
  );
  const rows = families.map(([family, own]) => [
    family,
    ...loudnesses.map((level) => grouped(own.filter(({ loudness }) => loudness === level).length)),
    grouped(sum(own.map((attack) => attack.flow_count))),
  ]);
  const injected = `${counted(attacks.length, "synthetic attack")} over ${counted(hosts, "host")}`;
  const title = `Injected ${injected}, with seed ${seed}. ${truthFiles.manifest} lists each.`;
  return [`${title}\n${textTable(["Synthetic attacks", ...loudnesses, "Flows"], rows)}`];
}

function nextStep({
  strata,
  dataset_hash,
  malicious_flow_count,
  injection,
}: IndexManifest): string {
  const scorable = sum(
    Object.entries(strata).map(([name, units]) => (name.endsWith(":unlabelled") ? 0 : units)),
  );
  if (scorable === 0) {
    return "No unit has labels, so none can be scored. To measure false alarms, index again with --assume benign.";
  }
  const note =
    malicious_flow_count === 0 && !playedLabels(strata).includes("infected")
      ? "No flow is malicious, so a run measures false alarms only. --inject N measures misses too.\n"
      : "";
  const flags = injection ? " --detectors rules,encoder --mode all" : "";
  return `${note}Next: socbench run --dataset-hash ${dataset_hash}${flags}`;
}

/** What became of the rows that were read. */
function describeRows({ path, manifest: { files, rejected_row_count } }: BuiltIndex): string {
  const formats = [...countBy(files, (file) => file.format)].map(
    ([name, count]) => `${count} ${name}`,
  );
  const kept = sum(files.map((file) => file.flows_kept));
  const joined = sum(files.map((file) => file.rows_joined ?? 0));
  const skipped = sum(files.map((file) => file.rows_skipped)) - joined;
  const rejects = rejected_row_count > 0 ? ` (see ${join(path, rejectsFile)})` : "";
  const counts = [
    `${counted(kept, "flow")} kept`,
    ...(joined > 0 ? [`${counted(joined, "row")} joined to them as replies or repeats`] : []),
    `${counted(skipped, "row")} skipped by rule`,
    `${grouped(rejected_row_count)} rejected${rejects}`,
  ];
  return `Read ${counted(files.length, "file")} (${formats.join(", ")}): ${counts.join(", ")}.`;
}

/** What a person wants to know after a build. */
export function describeIndex(index: BuiltIndex): string {
  const { path, manifest, cached } = index;
  const { flow_count, warnings } = manifest;
  const share = (count: number): string => `${((100 * count) / flow_count).toFixed(1)}%`;
  const facts = [
    `dataset_hash=${manifest.dataset_hash} ${cached ? "was already in" : "is now in"} ${path}`,
    describeRows(index),
    ...(manifest.labellings ?? []).map(describeLabelling),
    `Labels: ${share(manifest.malicious_flow_count)} malicious, ${share(manifest.benign_flow_count)} benign, ` +
      `${share(manifest.unlabelled_flow_count)} unlabelled.`,
  ];
  const notes = [
    ...manifest.caveats,
    ...(warnings.length > 0 ? [`Check the ${counted(warnings.length, "warning")} above.`] : []),
    nextStep(manifest),
  ];
  return [
    facts.join("\n"),
    captureTable(manifest),
    strataTable(manifest),
    ...injectionTable(manifest),
    notes.join("\n"),
  ].join("\n\n");
}
