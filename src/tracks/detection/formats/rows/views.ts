import type { Database } from "../../../../support/database.js";
import { hashOf } from "../../../../support/hash.js";
import { createView, type Table, tableOfRows } from "../../../../support/tables.js";
import type { ReadOptions } from "../options.js";
import { cutShort } from "../sql/containers.js";
import {
  type FileRow,
  originOf,
  type PathRow,
  type ReadFlowRow,
  type RejectedRow,
} from "../tables.js";
import { type CaptureFolders, folderOf } from "./captures.js";
import type { Loaded } from "./load.js";
import type { Tallies } from "./tally.js";

interface PartRow extends PathRow {
  format: string;
  /** The key of its folder's capture. */
  folder: string | undefined;
  /** Added to a `rowid`, it gives the line's number. */
  line_offset: number;
  open_line: number | null;
}

export interface RowViews {
  flows: Table<ReadFlowRow>;
  /** `cut_off` marks the unfinished last line of a live log. */
  rejects: Table<RejectedRow & { cut_off: boolean }>;
  paths: Table<PathRow>;
  /** Stands for what `dataset_hash` leaves out: each flow's file, line, uid and family. */
  originsHash: string;
}

/** Gives the rows of parts that have no times one flow a second. */
export async function takeRowOrderForTime(
  database: Database,
  rows: Table<FileRow>,
  parts: number[],
): Promise<void> {
  await database.run(`UPDATE ${rows} SET start_us = position * 1000000
    FROM (SELECT rowid AS id, row_number() OVER (PARTITION BY part ORDER BY rowid) - 1 AS position FROM ${rows}
      WHERE status = 'kept' AND part IN (${parts.join(", ")}))
    WHERE rowid = id`);
}

/** Parts the rows into flows and rejects, each with its file and line. */
export async function createRowViews(
  database: Database,
  { rows, files }: Loaded,
  tallies: Tallies,
  folders: CaptureFolders,
  options: ReadOptions,
): Promise<RowViews> {
  const partRows = files.flatMap(({ input, parts }) =>
    parts.map((part) => ({
      part: part.id,
      path: input.name,
      format: part.format.name,
      folder: folders.keyOf.get(folderOf(input)),
      line_offset: part.firstLine - (tallies.get(part.id)?.first_row ?? 0),
      open_line: part.openLine,
    })),
  );
  const types = {
    part: "INTEGER",
    path: "VARCHAR",
    format: "VARCHAR",
    folder: "VARCHAR",
    line_offset: "BIGINT",
    open_line: "BIGINT",
  };
  const paths = await tableOfRows<PartRow>(database, "parts", types, partRows);

  const located = "path AS file, rows.rowid + line_offset AS line";
  const joined = `${rows} AS rows JOIN ${paths} USING (part)`;
  const capture = options.oneCapture ? "folder" : "coalesce(capture, folder)";
  const label = options.assumeBenign
    ? "CASE WHEN label = 'malicious' THEN label ELSE 'benign'::flow_label END"
    : "label";
  const flows = `SELECT ${located}, ${originOf("part", "line")} AS origin, format, ${capture} AS capture,
      rows.* EXCLUDE (part, status, note, capture, synthetic) REPLACE (${label} AS label)
    FROM ${joined} WHERE status = 'kept'`;
  const stopsShort = `note ^@ '${cutShort.cells}' OR note ^@ '${cutShort.json}'`;
  const rejects = `SELECT ${located}, note AS reason, coalesce(line = open_line AND (${stopsShort}), false) AS cut_off
    FROM ${joined} WHERE status = 'rejected'`;
  return {
    flows: await createView(database, "read_flows", flows),
    rejects: await createView(database, "rejected_rows", rejects),
    paths,
    originsHash: hashOf(
      partRows.map((row) => [row.path, row.line_offset, tallies.get(row.part)?.positions]),
    ),
  };
}
