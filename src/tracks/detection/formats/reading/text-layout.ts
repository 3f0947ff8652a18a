import { isObject } from "../../../../support/json.js";
import type { FlowFormat } from "../format.js";
import { candidateFormats, recognise } from "./columns.js";
import type { ReadOptions } from "./options.js";

/** How a text file holds its rows. `format` is undefined if its columns are those of none. */
export type TextLayout = { format: FlowFormat | undefined; names: string[] } & (
  | { container: "json"; keys: string[][] }
  | {
      container: "delimited";
      delimiter: string;
      /** How many lines come before the first row. */
      preamble: number;
      /** The cells of the first rows. */
      sample: string[][];
    }
);

const delimiters = ["\t", ",", ";", "|", " "];

/** A pattern for one cell, quoted or not, and the delimiter after it. JavaScript and DuckDB read it alike. */
export function cellPattern(delimiter: string): string {
  const padding = delimiter === " " ? "" : " *";
  return `(${padding}"[^"]*(?:""[^"]*)*"${padding}|[^${delimiter}]*)[${delimiter}]`;
}

function split(line: string, delimiter: string): string[] {
  const text = delimiter === " " ? line.trim().replace(/ +/g, " ") : line;
  if (!text.includes('"')) return text.split(delimiter).map((cell) => cell.trim());
  const cells = [...(text + delimiter).matchAll(new RegExp(cellPattern(delimiter), "g"))];
  return cells.map(([, cell = ""]) =>
    cell
      .trim()
      .replace(/^"(.*)"$/, "$1")
      .trim(),
  );
}

function headerNames(line: string, delimiter: string): string[] {
  const names = split(line, delimiter);
  if (names[0]?.toLowerCase() === "#fields") names.shift();
  return withoutTrailingBlanks(names);
}

function withoutTrailingBlanks(cells: string[]): string[] {
  return cells.slice(0, cells.findLastIndex((cell) => cell !== "") + 1);
}

function parseObject(line: string): object | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function jsonLayout(lines: string[], options: ReadOptions): TextLayout | undefined {
  const objects = lines.flatMap((line) => (line.trimStart().startsWith("{") ? (parseObject(line) ?? []) : []));
  if (objects.length === 0) return undefined;
  const paths = objects.flatMap((object) =>
    Object.entries(object).flatMap(([key, value]) => [
      [key],
      ...(isObject(value) ? Object.keys(value).map((inner) => [key, inner]) : []),
    ]),
  );
  const keys = [...new Map(paths.map((path) => [JSON.stringify(path), path])).values()];
  const names = keys.map((path) => path.join("."));
  return { container: "json", keys, names, format: recognise(names, options) };
}

function delimitedLayout(lines: string[], options: ReadOptions): TextLayout | undefined {
  const candidates = candidateFormats(options);
  for (const [index, line] of lines.entries()) {
    for (const delimiter of delimiters.filter((candidate) => line.includes(candidate))) {
      const layout = (format: FlowFormat, names: string[], preamble: number): TextLayout => {
        const sample = lines.slice(preamble).map((row) => split(row, delimiter));
        return { container: "delimited", format, names, delimiter, preamble, sample };
      };
      // Prose that lists some columns is no header.
      const allowed = (format: FlowFormat): boolean =>
        delimiter !== " " || format.separatedBySpaces === true || line.startsWith("#fields") || !!options.columns;
      // Rows above the header, or above the first row that we know, are rows all the same.
      const firstRow = (otherwise: number): number => {
        const earlier = lines.slice(0, index).findIndex((row) => looksLikeRow(row, delimiter));
        return earlier < 0 ? otherwise : earlier;
      };

      const names = headerNames(line, delimiter);
      const format = recognise(names, options);
      if (format && allowed(format)) return layout(format, names, firstRow(index + 1));
      for (const other of candidates.filter(allowed)) {
        const known = other.headerless?.(withoutTrailingBlanks(split(line, delimiter)));
        if (known) return layout(other, known, firstRow(index));
      }
    }
  }
  return undefined;
}

function looksLikeRow(line: string, delimiter: string): boolean {
  const addresses = split(line, delimiter).filter((cell) => /^(\d+(\.\d+){3}|[\da-f]*(:[\da-f]*){3,})$/i.test(cell));
  return addresses.length >= 2 && !line.startsWith("#");
}

/** The best guess at the header of a table that no format knows. */
function unknownTable(lines: string[]): TextLayout {
  const rows = lines.filter((line) => line.trim() !== "" && (!line.startsWith("#") || line.startsWith("#fields")));
  const widest = (delimiter: string): number =>
    Math.max(0, ...rows.slice(0, 20).map((line) => headerNames(line, delimiter).length));
  const delimiter = delimiters.slice(0, -1).reduce((best, next) => (widest(next) > widest(best) ? next : best));
  const header = rows.find((line) => headerNames(line, delimiter).length * 2 > widest(delimiter)) ?? "";
  const names = headerNames(header, widest(delimiter) > 1 ? delimiter : " ");
  return { container: "delimited", format: undefined, names, delimiter, preamble: 0, sample: [] };
}

export function textLayoutOf(lines: string[], options: ReadOptions): TextLayout {
  // No header is this long, and splitting such lines five ways would be slow.
  const short = lines.map((line) => (line.length > 1 << 15 ? "" : line));
  return jsonLayout(lines, options) ?? delimitedLayout(short, options) ?? unknownTable(short);
}
