import { type Database, sqlText } from "../../../support/database.js";
import { hashOf } from "../../../support/hash.js";
import type { JobOptions } from "../../../support/log.js";
import { sum } from "../../../support/numbers.js";
import { originOf } from "./origins.js";
import { normaliseAddresses } from "./reading/addresses.js";
import { captureFolders } from "./reading/capture-folders.js";
import { setTimeZone } from "./reading/clock.js";
import { candidateFormats, mappedColumns } from "./reading/columns.js";
import { cutShort } from "./reading/containers.js";
import type { InputFile } from "./reading/find-files.js";
import { type LoadedFile, loadRows } from "./reading/load-rows.js";
import type { ReadOptions } from "./reading/options.js";
import type { ReadReport } from "./reading/report.js";
import { tallyRows } from "./reading/tally.js";
import { fileWarnings, spellingWarnings, valueWarnings } from "./reading/warnings.js";
import { createFileRows } from "./sql/flow-query.js";

export interface RejectedRow {
  file: string;
  line: number;
  reason: string;
}

export interface Reading {
  report: ReadReport;
  /** The rejected rows other than cut-off last lines, which a live log always has: how many, and the first few. */
  badRows: { count: number; first: RejectedRow[] };
  /** The name of each folder's capture, by its value of `capture` in `flows`. Other values are their own names. */
  captureNames: Map<string, string>;
  /** Why the first file that was passed over couldn't be read. */
  firstRefusal: string | undefined;
  /** Stands for what `dataset_hash` leaves out: each flow's file, line, uid and family. */
  originsHash: string;
}

async function takeRowOrderForTime(database: Database, files: LoadedFile[]): Promise<void> {
  await database.run(`UPDATE file_rows SET start_us = position * 1000000
    FROM (SELECT rowid AS id, row_number() OVER (PARTITION BY file ORDER BY rowid) - 1 AS position FROM file_rows
      WHERE fate = 'kept' AND file IN (${files.map((file) => file.id).join(", ")}))
    WHERE rowid = id`);
}

async function createViews(database: Database, files: object[], options: ReadOptions): Promise<void> {
  await database.run(
    `CREATE TABLE files AS SELECT unnest(from_json($files, '[{"file": "INTEGER", "path": "VARCHAR",
      "format": "VARCHAR", "folder": "VARCHAR", "line_offset": "BIGINT", "open_line": "BIGINT"}]'), recursive := true)`,
    { files: JSON.stringify(files) },
  );
  const capture = options.oneCapture ? "folder" : "coalesce(capture, folder)";
  const label = options.assumeBenign
    ? "CASE WHEN label = 'malicious' THEN label ELSE 'benign'::flow_label END"
    : "label";
  await database.run(`
    CREATE VIEW flows AS SELECT path AS file, file_rows.rowid + line_offset AS line, ${originOf("files.file", "line")} AS origin,
      format, ${capture} AS capture,      file_rows.* EXCLUDE (file, fate, note, capture, synthetic) REPLACE (${label} AS label)
    FROM file_rows JOIN files USING (file) WHERE fate = 'kept';
    CREATE VIEW rejected_rows AS SELECT path AS file, file_rows.rowid + line_offset AS line, note AS reason,
      coalesce(line = open_line AND (note ^@ '${cutShort.cells}' OR note ^@ '${cutShort.json}'), false) AS cut_off
    FROM file_rows JOIN files USING (file) WHERE fate = 'rejected'`);
}

/**
 * Reads flow files into the view `flows`, which has a row for each flow kept, in no order: `file line uid origin format
 * capture src_ip dst_ip start_us protocol src_port dst_port bytes_in bytes_out pkts_in pkts_out tcp_flags duration_us
 * sampling_rate label family`. Times are whole microseconds. The table `addresses` lists each `address` of a flow once.
 * `scratch` is a folder for working copies.
 */
export async function readFlows(
  database: Database,
  inputs: InputFile[],
  scratch: string,
  options: ReadOptions,
  job: JobOptions = {},
): Promise<Reading> {
  // Bad options are errors even if no file would need them.
  candidateFormats(options);
  mappedColumns(options);
  await setTimeZone(database, options.timezone);
  await database.run(createFileRows);
  const { loaded, others } = await loadRows(database, inputs, scratch, options, job);
  const addressWarnings = await normaliseAddresses(database);
  const tallies = await tallyRows(database);
  const timeless = loaded.filter((file) => !file.plan.hasTimes);
  if (timeless.length > 0) await takeRowOrderForTime(database, timeless);

  const folders = captureFolders(
    loaded.map((file) => file.input.folder),
    options,
  );
  const assumeBenign = options.assumeBenign === true;
  const origins = loaded.map(({ id, input, layout, firstLine, openLine }) => {
    const line_offset = firstLine - (tallies.get(id)?.first_row ?? 0);
    const folder = folders.keyOf.get(input.folder);
    return { file: id, path: input.path, format: layout.format.name, folder, line_offset, open_line: openLine };
  });
  await createViews(database, origins, options);

  const total = (count: "rejected" | "unlabelled" | "synthetic" | "kept"): number =>
    sum([...tallies.values()].map((tally) => tally[count]));
  const rejected = (where: string): Promise<RejectedRow[]> =>
    total("rejected") > 0
      ? database.rows(`SELECT file, line, reason FROM rejected_rows ${where}`)
      : Promise.resolve([]);
  const cutOff = await rejected("WHERE cut_off ORDER BY file");

  const report: ReadReport = {
    files: loaded.map(({ id, input, layout }) => {
      const { kept = 0, skipped = 0, rejected = 0 } = tallies.get(id) ?? {};
      const counts = { flows_kept: kept, rows_skipped: skipped, rows_rejected: rejected };
      return { path: input.path, format: layout.format.name, rows_read: kept + skipped + rejected, ...counts };
    }),
    passed_over: others.map(({ input, reason }) => ({ path: input.path, reason })),
    rejected_row_count: total("rejected"),
    warnings: [
      ...folders.warnings,
      ...fileWarnings(loaded, tallies),
      ...cutOff.map(({ file, line }) => `${file}: the last line (${line}) is cut off, and was left out.`),
      ...addressWarnings,
      ...(await spellingWarnings(database)),
      ...(await valueWarnings(database, assumeBenign)),
    ],
    caveats: [
      ...(total("synthetic") > 0 ? ["The traffic is synthetic."] : []),
      ...(timeless.length > 0 ? ["Times are made up from the order of the rows (--row-order-time)."] : []),
      ...(assumeBenign && total("unlabelled") > 0 ? ["Unlabelled flows are assumed to be benign."] : []),
    ],
  };
  return {
    report,
    badRows: {
      count: total("rejected") - cutOff.length,
      first: await rejected("WHERE NOT cut_off ORDER BY ALL LIMIT 3"),
    },
    captureNames: folders.names,
    originsHash: hashOf(origins.map(({ file, path, line_offset }) => [path, line_offset, tallies.get(file)?.layout])),
    firstRefusal: (others.find(({ refusal }) => refusal.includes("Missing")) ?? others[0])?.refusal,
  };
}

/** Writes every rejected row's file, line and reason as JSON lines. */
export async function writeRejects(database: Database, path: string): Promise<void> {
  await database.run(
    `COPY (SELECT file, line, reason FROM rejected_rows ORDER BY ALL) TO ${sqlText(path)} (FORMAT json)`,
  );
}

/** Frees the memory of what `readFlows` made, but for what `originsQuery` reads. */
export async function dropFlows(database: Database): Promise<void> {
  await database.run(`CREATE TABLE uids AS SELECT origin, uid FROM flows WHERE uid IS NOT NULL;
    DROP VIEW flows; DROP VIEW rejected_rows; DROP TABLE file_rows; DROP TABLE addresses`);
}
