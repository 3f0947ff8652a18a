import {
  createReadStream,
  createWriteStream,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { type Database, parquetSource, sqlText, withDatabase } from "../../../support/database.js";
import { UserError } from "../../../support/errors.js";
import { makeFolder } from "../../../support/files.js";
import type { JobOptions } from "../../../support/log.js";
import { withDraft } from "../../../support/scratch.js";
import { indexFiles } from "../corpus/layout.js";
import { type ExportFormat, exportLayouts, zeekHeader } from "./layouts.js";

export interface ExportRequest {
  /** A folder that is new or empty. */
  out: string;
  format: ExportFormat;
}

export interface ExportedFile {
  path: string;
  capture_id: string;
  flow_count: number;
  /** Flows that the format can't hold. */
  left_out: number;
}

function refuseIfTaken(out: string): void {
  const existing = statSync(out, { throwIfNoEntry: false });
  if (existing && (!existing.isDirectory() || readdirSync(out).length > 0)) {
    throw new UserError(`${out} already exists: give --out a new or empty folder.`);
  }
}

async function writeFile(
  database: Database,
  query: string,
  format: ExportFormat,
  path: string,
): Promise<void> {
  const { copyOptions } = exportLayouts[format];
  const rowsPath = format === "zeek" ? `${path}.rows` : path;
  makeFolder(dirname(path));
  await database.run(`COPY (${query}) TO ${sqlText(rowsPath)} (${copyOptions})`);
  if (rowsPath === path) return;
  writeFileSync(path, zeekHeader);
  await pipeline(createReadStream(rowsPath), createWriteStream(path, { flags: "a" }));
  rmSync(rowsPath);
}

/**
 * Writes an index's flows for a product that reads logs, in a folder for each capture.
 * It reads only the file that contestants' tools read, so it can give no label or origin away.
 * Ids, and so the rows, are in the order of time, and captures in the order of their hashes.
 */
export async function exportFlows(
  indexPath: string,
  { out, format }: ExportRequest,
  job: JobOptions = {},
): Promise<ExportedFile[]> {
  const target = resolve(out);
  refuseIfTaken(target);
  const { fileName, columns, holds } = exportLayouts[format];
  const flows = parquetSource(join(indexPath, indexFiles.flows));

  async function writeAll(database: Database, draft: string): Promise<ExportedFile[]> {
    const captures = await database.rows<Omit<ExportedFile, "path">>(`
      SELECT capture_id, count(*) FILTER (${holds}) AS flow_count, count(*) - flow_count AS left_out
      FROM ${flows} GROUP BY ALL ORDER BY capture_id`);
    if (captures.every((capture) => capture.flow_count === 0)) {
      throw new UserError(
        "No flow is between IP addresses, which a Zeek log needs: give --format csv.",
      );
    }
    const digits = String(captures.length).length;
    const files: ExportedFile[] = [];
    for (const [place, capture] of captures.entries()) {
      const name = join(`capture-${String(place + 1).padStart(digits, "0")}`, fileName);
      const query = `SELECT ${columns} FROM ${flows}
        WHERE capture_id = ${sqlText(capture.capture_id)} AND ${holds} ORDER BY flow_id`;
      await writeFile(database, query, format, join(draft, name));
      files.push({ path: join(out, name), ...capture });
      job.onProgress?.({ done: files.length, total: captures.length, note: "captures written" });
    }
    return files;
  }

  return withDraft(dirname(target), async (draft) => {
    const files = await withDatabase((database) => writeAll(database, draft), {}, job.signal);
    refuseIfTaken(target);
    if (statSync(target, { throwIfNoEntry: false })) rmdirSync(target);
    renameSync(draft, target);
    return files;
  });
}
