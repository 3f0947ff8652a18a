import { type Command, Option } from "commander";
import { sum } from "../../../support/numbers.js";
import { counted, grouped } from "../../../support/text.js";
import { textTable } from "../../../support/text-table.js";
import { action } from "../../../terminal/action.js";
import type { ExportedFile, ExportRequest } from "../export/export-flows.js";
import { exportFormats } from "../export/layouts.js";
import type { DatasetChoice } from "../options.js";
import type { IndexManifest } from "../truth/manifest.js";
import { withDatasetFlags } from "./dataset-flags.js";

export function addExportFlowsCommand(program: Command): void {
  const command = program
    .command("export-flows")
    .description("write an index's flows with no labels, for a product that reads logs");
  withDatasetFlags(command)
    .requiredOption("--out <folder>", "a new or empty folder, which gets a folder for each capture")
    .addOption(
      new Option("--format <format>", "Zeek's conn.log, or the canonical columns as csv or parquet")
        .choices(exportFormats)
        .default("zeek"),
    )
    .action(
      action<DatasetChoice & ExportRequest>(async ({ flags, config, job }) => {
        const { chooseIndex } = await import("../data.js");
        const { exportFlows } = await import("../export/export-flows.js");
        const { path, manifest } = await chooseIndex(config, flags, job);
        const files = await exportFlows(path, flags, job);
        const warnings = exportWarnings(manifest, files);
        for (const warning of warnings) job.log.warn(warning);
        return {
          json: { dataset_hash: manifest.dataset_hash, format: flags.format, files, warnings },
          text: describeExport(manifest, files),
        };
      }),
    );
}

function exportWarnings(
  { captures, sensor_limits = {} }: IndexManifest,
  files: ExportedFile[],
): string[] {
  const warnings: string[] = [];
  const leftOut = sum(files.map((file) => file.left_out));
  if (leftOut > 0) {
    const flows = counted(leftOut, "flow");
    warnings.push(
      `Left out ${flows} that a Zeek log can't hold, such as ARP. --format csv keeps all.`,
    );
  }
  const limits = Object.values(sensor_limits).flat();
  if (limits.includes("totals_only") || limits.includes("some_totals")) {
    warnings.push(
      "Some flows count both directions together. Their totals stand in the sender's columns, " +
        "so a product may take a download for an upload.",
    );
  }
  const byStart = captures.toSorted((a, b) => a.ts_start_min - b.ts_start_min);
  const overlaps = byStart
    .slice(1)
    .some((capture, i) => capture.ts_start_min <= (byStart[i]?.ts_start_max ?? 0));
  if (overlaps) {
    warnings.push(
      "Some captures overlap in time, and may use the same addresses. Load each as a network of " +
        "its own, and have alerts name a source port or a flow_id.",
    );
  }
  return warnings;
}

function describeExport(
  { dataset_hash, captures, injection }: IndexManifest,
  files: ExportedFile[],
): string {
  const names = new Map(captures.map(({ capture_id, name }) => [capture_id, name]));
  const rows = files.map((file) => [
    file.path,
    names.get(file.capture_id) ?? "",
    grouped(file.flow_count),
  ]);
  const flows = counted(sum(files.map((file) => file.flow_count)), "flow");
  const synthetic = injection
    ? ` They include ${counted(injection.attacks.length, "synthetic attack")}.`
    : "";
  return [
    `Wrote ${flows} of ${dataset_hash}, with their real addresses and no labels.${synthetic}`,
    textTable(["File", "Capture", "Flows"], rows, 2),
    "Give the product these files alone, and save its alerts as FILE.\n" +
      `Next: socbench run --dataset-hash ${dataset_hash} --mode all --detectors product=predictions:FILE`,
  ].join("\n\n");
}
