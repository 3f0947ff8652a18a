import { join } from "node:path";
import { unique } from "../../../support/collections.js";
import { type Database, parquetSource, sqlName } from "../../../support/database.js";
import { UserError } from "../../../support/errors.js";
import { csvDelimiters, csvRows } from "../../../support/input/csv.js";
import { type Input, openInput, wrongKind } from "../../../support/input/input.js";
import { jsonItems } from "../../../support/input/json.js";
import { textBlocks } from "../../../support/input/lines.js";
import { isObject, type JsonObject } from "../../../support/json.js";
import type { Logger } from "../../../support/log.js";
import { withScratch } from "../../../support/scratch.js";
import type { FileHead } from "./format.js";
import { keyOf } from "./layout/columns.js";
import { describeParquet, headerNames, unreadable, valueNames } from "./layout/find-layout.js";
import { isJsonDocument, keysOf, parseObject, readHead } from "./layout/head.js";
import { firstJsonObjects, parquetPath } from "./rows/open.js";

export interface Row {
  /** Counted from 1. */
  line: number;
  /** In the order asked for, trimmed. A cell that isn't there is empty. */
  cells: string[];
}

/** A table of labels or predictions, in delimited text, JSON or Parquet. */
export interface TableFile {
  path: string;
  /** As the file spells them. For JSON, those of the first rows. */
  names: string[];
  /** The `keyOf` of each name. */
  columns: string[];
  /** "scores.csv, line 7", for a message. */
  place(line: number): string;
  /** In batches, because a step of an async loop costs more than a row. */
  rows(columns: readonly string[]): AsyncIterable<Row[]>;
}

export interface TableRequest {
  path: string;
  /** What it should hold, such as "predictions". */
  contents: string;
  /**
   * In text, the header is the first line whose columns pass this. With none, the table has no
   * columns.
   */
  isHeader(columns: string[]): boolean;
  /** Is warned of a cut-off last line, as a live log has. Without it, such a line is an error. */
  log?: Logger;
}

const batchSize = 2048;

/** A spreadsheet's errors, such as #N/A, begin as comments do. */
const isNoRow = /^[\s,;|"\p{Cc}]*$|^"?#(?!N\/A|[A-Z/0]+[!?]|##)/u;

function tableOf(path: string, names: string[], unit: string, rows: TableFile["rows"]): TableFile {
  return {
    path,
    names,
    columns: names.map(keyOf),
    place: (line) => `${path}, ${unit} ${line}`,
    rows,
  };
}

function delimited(input: Input, head: FileHead, { isHeader }: TableRequest): TableFile {
  const candidates = head.lines.flatMap((text, index) =>
    csvDelimiters.map((delimiter) => ({
      line: index + 1,
      delimiter,
      names: headerNames(text, delimiter),
    })),
  );
  const header = candidates.find(({ names }) => isHeader(names.map(keyOf)));
  const { names = [], delimiter = ",", line: headerLine = 0 } = header ?? {};

  async function* rows(wanted: readonly string[]): AsyncGenerator<Row[]> {
    let columns = names.map(keyOf);
    let indices = wanted.map((column) => columns.indexOf(column));
    let batch: Row[] = [];
    for await (const { line, cells } of csvRows(input, { delimiter, fromLine: headerLine + 1 })) {
      const [first = ""] = cells;
      // Files joined end to end repeat their header, perhaps with its columns in another order.
      if (
        first === "#fields" ||
        (/^\s*\p{L}/u.test(first) &&
          cells.every((cell) => cell === "" || columns.includes(keyOf(cell))))
      ) {
        columns = cells
          .filter((cell, index) => cell !== "#fields" && (cell !== "" || index < columns.length))
          .map(keyOf);
        indices = wanted.map((column) => columns.indexOf(column));
        continue;
      }
      if (isNoRow.test(first) && isNoRow.test(cells.join(","))) continue;
      if (
        cells.length < columns.length ||
        cells.slice(columns.length).some((cell) => cell.trim() !== "")
      ) {
        const fault = `doesn't have the header's ${columns.length} cells`;
        throw new UserError(`${input.name}, line ${line}, ${fault}: mend it, or its quotes.`);
      }
      batch.push({ line, cells: indices.map((index) => cells[index]?.trim() ?? "") });
      if (batch.length < batchSize) continue;
      yield batch;
      batch = [];
    }
    yield batch;
  }
  return tableOf(input.name, names, "line", rows);
}

/**
 * The values of an object by the `keyOf` of their names, at any depth: `alert.severity` is
 * `alertseverity`.
 */
function cellsOf(object: JsonObject, wanted: readonly string[]): string[] {
  const cells = new Map<string, string>();
  for (const { name, value } of keysOf(object)) {
    const single = Array.isArray(value) && value.length === 1 ? value[0] : value;
    if (typeof single !== "object") cells.set(keyOf(name), String(single).trim());
  }
  return wanted.map((column) => cells.get(column) ?? "");
}

function namesOf(objects: JsonObject[]): string[] {
  const keys = objects.flatMap((object) => keysOf(object)).filter(({ value }) => !isObject(value));
  const names = unique(keys.map((key) => key.name));
  return names.filter(
    (name, index) => names.findIndex((other) => keyOf(other) === keyOf(name)) === index,
  );
}

function jsonLines(input: Input, head: FileHead, { log }: TableRequest): TableFile {
  const notAnObject = (line: number): UserError =>
    new UserError(`${input.name}, line ${line}, is not a JSON object: mend or remove it.`);

  async function* rows(wanted: readonly string[]): AsyncGenerator<Row[]> {
    let broken: number | undefined;
    for await (const block of textBlocks(input)) {
      yield block.text.split("\n", block.lineCount).flatMap((text, index) => {
        if (isNoRow.test(text)) return [];
        if (broken !== undefined) throw notAnObject(broken);
        const line = block.firstLine + index;
        const object = parseObject(text);
        if (!object) broken = line;
        return object ? { line, cells: cellsOf(object, wanted) } : [];
      });
    }
    if (broken === undefined) return;
    if (!log) throw notAnObject(broken);
    log.warn(`${input.name}: the last line (${broken}) is cut off, and was left out.`);
  }
  return tableOf(input.name, namesOf(head.objects), "line", rows);
}

async function jsonDocument(input: Input): Promise<TableFile> {
  async function* rows(wanted: readonly string[]): AsyncGenerator<Row[]> {
    let line = 0;
    for await (const items of jsonItems(input, { numbersAsText: true })) {
      yield items.map((item) => {
        line++;
        if (!isObject(item))
          throw new UserError(
            `${input.name}, item ${line}, is not a JSON object: mend or remove it.`,
          );
        return { line, cells: cellsOf(item, wanted) };
      });
    }
  }
  return tableOf(input.name, namesOf(await firstJsonObjects(input)), "item", rows);
}

async function parquet(database: Database, name: string, path: string): Promise<TableFile> {
  const table = await describeParquet(database, name, path);
  const topLevel = table.columns.filter((column) => column.fields.length === 0);
  function sqlOf(key: string): string {
    const column = table.columns.find((other) => keyOf(other.name) === key);
    return column
      ? [topLevel[column.index]?.name ?? "", ...column.fields].map(sqlName).join(".")
      : "NULL";
  }
  async function* rows(wanted: readonly string[]): AsyncGenerator<Row[]> {
    const cells = wanted.map((column) => `coalesce(trim(${sqlOf(column)}::VARCHAR), '')`);
    let line = 0;
    try {
      const result = await database.connection.stream(
        `SELECT ${cells.join(", ")} FROM ${parquetSource(path)}`,
      );
      for await (const chunk of result)
        yield chunk.getRows().map((row) => ({ line: ++line, cells: row as string[] }));
    } catch (error) {
      throw unreadable(name, error);
    }
  }
  return tableOf(name, valueNames(table), "row", rows);
}

/** Opens a table for some work, after which it can't be read. */
export async function withTableFile<Result>(
  database: Database,
  request: TableRequest,
  work: (file: TableFile) => Promise<Result>,
): Promise<Result> {
  const input = await openInput(request.path);
  const head = await readHead(input);
  if (head.kind === "parquet") {
    return withScratch(async (scratch) => {
      const path = await parquetPath(input, () => join(scratch, "table"));
      return work(await parquet(database, input.name, path));
    });
  }
  if (head.kind !== "text") throw wrongKind({ ...input, kind: head.kind }, request.contents);
  if (isJsonDocument(head)) return work(await jsonDocument(input));
  const first = head.lines.find((text) => !isNoRow.test(text)) ?? "";
  return work(
    first.trimStart().startsWith("{")
      ? jsonLines(input, head, request)
      : delimited(input, head, request),
  );
}
