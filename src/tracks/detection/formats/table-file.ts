import { type Database, parquetSource, sqlName } from "../../../support/database.js";
import { UserError } from "../../../support/errors.js";
import { isObject, type Json } from "../../../support/json.js";
import type { Logger } from "../../../support/log.js";
import { keyOf } from "./reading/columns.js";
import { readHead } from "./reading/file-head.js";
import { decodeText, readBytes } from "./reading/file-text.js";
import { unreadable } from "./reading/open-file.js";
import { cellPattern } from "./reading/text-layout.js";

export interface Row {
  /** Counted from 1. */
  line: number;
  /** In the order asked for, trimmed. A cell that isn't there is empty. */
  cells: string[];
}

/** A table in delimited text, JSON lines or Parquet. Columns go by `keyOf` their names. */
export interface TableFile {
  path: string;
  columns: string[];
  /** "scores.csv, line 7", for a message. */
  place(line: number): string;
  /** In pieces, because a step of an async loop costs more than a row. */
  rows(columns: readonly string[]): AsyncIterable<Row[]>;
}

interface Line {
  line: number;
  text: string;
}

/** A spreadsheet's errors, such as #N/A, begin as comments do. */
const isNoRow = /^[\s,;|"\p{Cc}]*$|^"?#(?!N\/A|[A-Z/0]+[!?]|##)/u;

async function* linesOf(path: string): AsyncGenerator<Line[]> {
  let [rest, line] = ["", 0];
  for await (const piece of decodeText(path, readBytes(path, 1 << 18))) {
    const texts = (rest + piece.text).split("\n");
    rest = texts.pop() ?? "";
    yield texts.map((text) => ({ text, line: ++line }));
  }
  if (rest !== "") yield [{ text: rest, line: line + 1 }];
}

function split(text: string, delimiter: string): string[] {
  if (!text.includes('"')) return text.split(delimiter).map((cell) => cell.trim());
  const cells = (text + delimiter).matchAll(new RegExp(cellPattern(delimiter), "g"));
  return Array.from(cells, ([, cell = ""]) =>
    cell
      .trim()
      .replace(/^"(.*)"$/s, "$1")
      .trim(),
  );
}

function delimited(path: string, head: string[], isHeader: (columns: string[]) => boolean): TableFile {
  const headers = head.flatMap((text, index) =>
    [",", ";", "\t", "|"].map((delimiter) => ({
      line: index + 1,
      delimiter,
      columns: split(text, delimiter).map(keyOf),
    })),
  );
  const header = headers.find(({ columns }) => isHeader(columns)) ?? { line: 0, delimiter: ",", columns: [] };
  const { columns, delimiter } = header;
  const place = (line: number): string => `${path}, line ${line}`;
  const width = columns.findLastIndex((column) => column !== "") + 1;
  const endsInQuotes = new RegExp(`(^|[${delimiter}]) *"([^"]|"")*$`);

  async function* rows(wanted: readonly string[]): AsyncGenerator<Row[]> {
    const indices = wanted.map((column) => columns.indexOf(column));
    let open: Line | undefined;
    for await (const lines of linesOf(path)) {
      yield lines.flatMap((next) => {
        const { line, text } = open ? { line: open.line, text: `${open.text}\n${next.text}` } : next;
        if (line <= header.line || isNoRow.test(text)) return [];
        const runsOn = text.includes('"') && text.split('"').length % 2 === 0 && endsInQuotes.test(text);
        open = runsOn && next.line - line < 100 ? { line, text } : undefined;
        if (open) return [];
        const cells = split(text, delimiter);
        if (runsOn || cells.length < width || cells.slice(width).some((cell) => cell !== ""))
          throw new UserError(`${place(line)}, doesn't have the header's ${width} cells: mend it, or its quotes.`);
        // Files joined end to end repeat their header.
        if (/^\p{L}/u.test(cells[width - 1] ?? "") && cells.every((cell, i) => keyOf(cell) === (columns[i] ?? "")))
          return [];
        return { line, cells: indices.map((index) => cells[index] ?? "") };
      });
    }
    if (open) throw new UserError(`${place(open.line)}, opens a quote that is never closed: close it.`);
  }
  return { path, columns, place, rows };
}

/** The keys of a JSON object and of the objects in it: `alert.severity` is `alertseverity`. */
function cellsOf(text: string): Map<string, string> | undefined {
  const cells = new Map<string, string>();
  const put = (name: string, value: Json): unknown =>
    value === null || typeof value === "object" || cells.set(keyOf(name), String(value).trim());
  try {
    const object: unknown = JSON.parse(text);
    if (!isObject(object)) return undefined;
    for (const [key, value] of Object.entries(object)) {
      put(key, value);
      if (isObject(value)) for (const [inner, cell] of Object.entries(value)) put(key + inner, cell);
    }
    return cells;
  } catch {
    return undefined;
  }
}

function jsonLines(path: string, head: string[], log: Logger): TableFile {
  const place = (line: number): string => `${path}, line ${line}`;
  async function* rows(wanted: readonly string[]): AsyncGenerator<Row[]> {
    let broken: number | undefined;
    for await (const lines of linesOf(path)) {
      yield lines.flatMap(({ line, text }) => {
        if (isNoRow.test(text)) return [];
        if (broken !== undefined) throw new UserError(`${place(broken)}, is not a JSON object: mend or remove it.`);
        const cells = cellsOf(text);
        if (!cells) broken = line;
        return cells ? { line, cells: wanted.map((column) => cells.get(column) ?? "") } : [];
      });
    }
    // A log that is still being written ends in the middle of a line.
    if (broken !== undefined) log.warn(`${path}: the last line (${broken}) is cut off, and was left out.`);
  }
  return { path, columns: [...new Set(head.flatMap((text) => [...(cellsOf(text)?.keys() ?? [])]))], place, rows };
}

async function parquet(database: Database, path: string): Promise<TableFile> {
  const described = await database
    .rows<{ column_name: string }>(`DESCRIBE FROM ${parquetSource(path)}`)
    .catch((error) => Promise.reject(unreadable(path, error)));
  const names = new Map(described.map(({ column_name }) => [keyOf(column_name), sqlName(column_name)]));
  async function* rows(wanted: readonly string[]): AsyncGenerator<Row[]> {
    const cells = wanted.map((column) => `coalesce(trim(${names.get(column) ?? "NULL"}::VARCHAR), '')`);
    let line = 0;
    try {
      const result = await database.connection.stream(`SELECT ${cells.join(", ")} FROM ${parquetSource(path)}`);
      for await (const chunk of result) yield chunk.getRows().map((row) => ({ line: ++line, cells: row as string[] }));
    } catch (error) {
      throw unreadable(path, error);
    }
  }
  return {
    path,
    columns: described.map(({ column_name }) => keyOf(column_name)),
    place: (line) => `${path}, row ${line}`,
    rows,
  };
}

/** In text, the header is the first line whose columns pass `isHeader`. With none, the table has no columns. */
export async function openTable(
  database: Database,
  path: string,
  isHeader: (columns: string[]) => boolean,
  log: Logger,
  contents = "predictions",
): Promise<TableFile> {
  const head = await readHead(path);
  if (head.kind === "other") throw new UserError(`${path} holds no ${contents}: it is ${head.why}.`);
  if (head.kind === "parquet") return parquet(database, path);
  const first = head.lines.find((text) => !isNoRow.test(text))?.trim() ?? "";
  if (/^\[\s*(\{|$)/.test(first))
    throw new UserError(`${path} is a JSON array: give one object a line, as "jq -c '.[]'" writes it.`);
  return first.startsWith("{") ? jsonLines(path, head.lines, log) : delimited(path, head.lines, isHeader);
}
