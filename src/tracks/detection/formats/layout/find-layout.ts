import { type Database, parquetSource, sqlName } from "../../../../support/database.js";
import { messageOf, UserError } from "../../../../support/errors.js";
import { csvDelimiters, likeliestDelimiter, splitCsvLine } from "../../../../support/input/csv.js";
import { isObject, type JsonObject } from "../../../../support/json.js";
import type { FileHead, FlowFormat } from "../format.js";
import type { ReadOptions } from "../options.js";
import { candidateFormats, keyOf, recognise } from "./columns.js";
import { type JsonKey, keyNames, keysOf, looksLikeAddress } from "./head.js";

export interface DelimitedTable {
  container: "delimited";
  names: string[];
  delimiter: string;
  /** The line that has the names, or undefined in a file with no header. */
  header: string | undefined;
  /** How many lines come before the first row. */
  preamble: number;
  /** The cells of the first rows. */
  sample: string[][];
}

export interface JsonTable {
  container: "json";
  names: string[];
  /** Those of the first rows, with their values. */
  keys: JsonKey[];
}

export interface ParquetColumn {
  /** With dots, for a field of a struct. */
  name: string;
  type: string;
  /** The column's position, and then the fields that lead into it. */
  index: number;
  fields: string[];
}

export interface ParquetTable {
  container: "parquet";
  names: string[];
  columns: ParquetColumn[];
}

/** How a file holds its rows. */
export type TableShape = DelimitedTable | JsonTable | ParquetTable;

/** `format` is undefined if the columns are those of none. */
export type FoundLayout = TableShape & { format: FlowFormat | undefined };
export type Layout = TableShape & { format: FlowFormat };

export function headerNames(line: string, delimiter: string): string[] {
  const names = splitCsvLine(line, delimiter);
  if (names[0]?.toLowerCase() === "#fields") names.shift();
  return withoutTrailingBlanks(names);
}

function withoutTrailingBlanks(cells: string[]): string[] {
  return cells.slice(0, cells.findLastIndex((cell) => cell !== "") + 1);
}

function looksLikeRow(line: string, delimiter: string): boolean {
  return (
    !line.startsWith("#") && splitCsvLine(line, delimiter).filter(looksLikeAddress).length >= 2
  );
}

export function jsonLayout(
  objects: JsonObject[],
  head: FileHead,
  options: ReadOptions,
): FoundLayout {
  const keys = objects.flatMap((object) => keysOf(object));
  const names = keyNames(keys);
  return {
    container: "json",
    keys,
    names,
    format: recognise(names, { ...head, objects }, options),
  };
}

function sampleOf(lines: string[], delimiter: string): string[][] {
  return lines.map((line) => splitCsvLine(line, delimiter));
}

/** The layout that one line shows, as a header or as a row of a format that has none. */
function layoutAt(
  head: FileHead,
  index: number,
  delimiter: string,
  options: ReadOptions,
): FoundLayout | undefined {
  const { lines } = head;
  const line = lines[index] ?? "";
  const isZeekHeader = line.startsWith("#fields");
  // Prose that lists some columns is no header.
  const allowed = (format: FlowFormat): boolean =>
    delimiter !== " " || format.separatedBySpaces === true || isZeekHeader || !!options.columns;

  function layout(format: FlowFormat, names: string[], header: string | undefined): FoundLayout {
    // Rows above the header are rows all the same, unless they are another log's with a header of
    // its own.
    const above = lines.slice(0, index);
    const areOthers = above.some((other) => other.startsWith("#fields"));
    const firstRow = areOthers ? -1 : above.findIndex((row) => looksLikeRow(row, delimiter));
    const preamble = firstRow >= 0 ? firstRow : index + (header === undefined ? 0 : 1);
    const sample = sampleOf(lines.slice(preamble), delimiter);
    return { container: "delimited", format, names, delimiter, header, preamble, sample };
  }

  const names = headerNames(line, delimiter);
  const format = recognise(names, { ...head, lines: lines.slice(0, index + 1) }, options);
  if (format && allowed(format)) return layout(format, names, line);
  for (const other of candidateFormats(options).filter(allowed)) {
    const known = other.headerless?.(withoutTrailingBlanks(splitCsvLine(line, delimiter)));
    if (known) return layout(other, known, undefined);
  }
  return undefined;
}

/** The best guess at the header of a table that no format knows. */
function unknownTable(lines: string[]): FoundLayout {
  const isComment = (line: string): boolean => line.startsWith("#") && !line.startsWith("#fields");
  const rows = lines.filter((line) => line.trim() !== "" && !isComment(line)).slice(0, 20);
  const likeliest = likeliestDelimiter(rows);
  const widthOf = (line: string): number => headerNames(line, likeliest).length;
  const widest = Math.max(0, ...rows.map(widthOf));
  const first = rows.find((line) => widthOf(line) * 2 > widest) ?? "";
  const delimiter = widest > 1 ? likeliest : " ";
  return {
    container: "delimited",
    format: undefined,
    names: headerNames(first, delimiter),
    delimiter,
    header: looksLikeRow(first, delimiter) ? undefined : first,
    preamble: 0,
    sample: sampleOf(rows.slice(rows.indexOf(first) + 1), delimiter),
  };
}

export function textLayout(head: FileHead, options: ReadOptions): FoundLayout {
  if (head.objects.length > 0) return jsonLayout(head.objects, head, options);
  // No header is this long, and splitting such lines five ways would be slow.
  const lines = head.lines.map((line) => (line.length > 1 << 15 ? "" : line));
  for (const [index, line] of lines.entries()) {
    for (const delimiter of [...csvDelimiters, " "].filter((mark) => line.includes(mark))) {
      const layout = layoutAt({ ...head, lines }, index, delimiter, options);
      if (layout) return layout;
    }
  }
  return unknownTable(lines);
}

/** DuckDB's message without the query and the advice that follow its first line. */
export function unreadable(name: string, error: unknown): UserError {
  const [cause] = messageOf(error).split("\n");
  return new UserError(`${name} is damaged and can't be read (${cause}): copy it again.`);
}

/** The columns of a Parquet file, and the fields of its structs at any depth. */
export async function describeParquet(
  database: Database,
  name: string,
  path: string,
): Promise<ParquetTable> {
  async function describe(above: string[], top?: number): Promise<ParquetColumn[]> {
    const selection = above.length > 0 ? `unnest(${above.map(sqlName).join(".")})` : "*";
    const described = await database
      .rows<{ column_name: string; column_type: string }>(
        `DESCRIBE SELECT ${selection} FROM ${parquetSource(path)}`,
      )
      .catch((error) => Promise.reject(unreadable(name, error)));
    const columns: ParquetColumn[] = [];
    for (const [position, { column_name, column_type: type }] of described.entries()) {
      const keys = [...above, column_name];
      const index = top ?? position;
      columns.push({ name: keys.join("."), type, index, fields: keys.slice(1) });
      if (/^STRUCT\(.*\)$/s.test(type)) columns.push(...(await describe(keys, index)));
    }
    return columns;
  }
  const columns = await describe([]);
  return { container: "parquet", columns, names: columns.map((column) => column.name) };
}

/** The columns that hold values, as opposed to objects. */
export function valueNames(table: TableShape): string[] {
  if (table.container === "delimited") return table.names;
  if (table.container === "json") return keyNames(table.keys.filter((key) => !isObject(key.value)));
  return table.columns
    .filter((column) => !column.type.startsWith("STRUCT("))
    .map((column) => column.name);
}

/** A column's first cells that hold something. Parquet has no sample. */
export function sampledCells(table: TableShape, name: string): string[] {
  if (table.container === "parquet") return [];
  const index = table.names.findIndex((other) => keyOf(other) === keyOf(name));
  const cells =
    table.container === "delimited"
      ? table.sample.map((row) => row[index])
      : table.keys
          .filter((key) => key.name === table.names[index])
          .map((key) => [key.value].flat()[0]);
  return cells.map((cell) => String(cell ?? "")).filter((cell) => cell !== "" && cell !== "-");
}
