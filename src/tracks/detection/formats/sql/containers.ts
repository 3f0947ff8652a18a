import { unique } from "../../../../support/collections.js";
import { sqlName, sqlPath, sqlText } from "../../../../support/database.js";
import { maxJsonDepth } from "../../../../support/input/json.js";
import { keyOf } from "../layout/columns.js";
import type { DelimitedTable, JsonTable, Layout, ParquetTable } from "../layout/find-layout.js";
import type { Cell } from "./cells.js";

/** DuckDB reads whole lines by taking this for the delimiter, so no line of a copy may hold it. */
export const lineDelimiter = "\x01";

/** Begins a line of a copy that stands for a rejected record. The reason follows. */
export const rejectionMark = "\x02";

/** How a reason begins for a row that stops short, as a live log's last line does. */
export const cutShort = { cells: "it has only", json: "it is not a whole JSON object" };

/** How SQL gets at the cells of delimited text, JSON lines or Parquet. */
export interface Container {
  /**
   * `firstItem` takes a JSON list for its first item, since search engines give every field as a
   * list.
   */
  cell(name: string, options?: { firstItem: boolean }): Cell | undefined;
  /**
   * Gives `file_index`, `line`, `malformed` (why, or NULL) and what the cells asked for so far
   * refer to.
   */
  query(paths: string[]): string;
  /** SQL for the status of a line that gave no flow. */
  statusOfFault: string;
}

function linesOf(paths: string[]): string {
  return `read_csv([${paths.map(sqlPath).join(", ")}], columns = {line: 'VARCHAR'},
    delim = '${lineDelimiter}', quote = '', escape = '', new_line = '\\n', header = false,
    auto_detect = false, hive_partitioning = false, compression = 'none',
    max_line_size = 4000000, buffer_size = 8000000)`;
}

const isBlank = "line IS NULL OR regexp_full_match(line, '[\\s\\x{a0},;|\"\\x1a]*')";
// A spreadsheet's errors, such as #N/A, begin as comments do.
const isComment = `(starts_with(line, '#') OR starts_with(line, '"#'))
  AND NOT regexp_matches(line, '^"?#(N/A|[A-Z/0]+[!?]|###+[,;\\t])')`;
const zeekDirective = '^"?#(separator|set_separator|empty_field|unset_field|path|open|types|close)';

function columnsOfCells(indexes: Iterable<number>): string {
  return [...indexes].map((index) => `cells[${index + 1}] AS column_${index}`).join(", ");
}

/** SQL for the list of a line's cells. */
function splitLine(delimiter: string): string {
  const mark = sqlText(delimiter);
  const text = delimiter === " " ? "regexp_replace(trim(line), '  +', ' ', 'g')" : "line";
  const padding = delimiter === " " ? "" : " *";
  const cellPattern = `(${padding}"[^"]*(?:""[^"]*)*"${padding}|[^${delimiter}]*)[${delimiter}]`;
  const cells = `regexp_extract_all(${text} || ${mark}, ${sqlText(cellPattern)}, 1)`;
  const unquoted = `CASE WHEN trim(cell) LIKE '"%"' THEN replace(trim(cell)[2:-2], '""', '"') ELSE cell END`;
  return `CASE WHEN contains(line, '"') THEN list_transform(${cells}, lambda cell: ${unquoted})
    ELSE string_split(${text}, ${mark}) END`;
}

function delimited({ names, delimiter }: DelimitedTable, footer: RegExp | undefined): Container {
  const keys = names.map(keyOf);
  const width = names.length;
  const openQuote = `CASE WHEN len(string_split(line, '"')) % 2 = 0 THEN ', and a quote that is never closed' END`;
  const malformed = `CASE WHEN ${isComment} THEN 'it is a comment'
    WHEN len(cells) < ${width}
      THEN concat('${cutShort.cells} ', len(cells), ' of the header''s ${width} cells', ${openQuote})
    WHEN len(cells) > ${width} THEN CASE WHEN trim(array_to_string(cells[${width + 1}:], '')) <> ''
      THEN concat('it has ', len(cells), ' cells where the header has ${width}') END END`;
  const header = keys.join("");
  const lineKey = "regexp_replace(lower(line), '[^\\p{L}\\p{N}]', '', 'g')";
  const isFooter = footer ? `regexp_matches(line, ${sqlText(`(?i)${footer.source}`)})` : "false";
  const picked = new Set<number>();
  return {
    cell(name) {
      const index = keys.indexOf(keyOf(name));
      if (index < 0) return undefined;
      picked.add(index);
      return { sql: `column_${index}`, kind: "text" };
    },
    query: (paths) => `SELECT file_index, line, ${malformed} AS malformed, ${columnsOfCells(picked)}
      FROM (SELECT file_index, line, ${splitLine(delimiter)} AS cells FROM ${linesOf(paths)})`,
    statusOfFault: `CASE WHEN ${isBlank} THEN 'no row'
      WHEN ${lineKey} IN (${sqlText(header)}, ${sqlText(`fields${header}`)}) THEN 'no row'
      WHEN regexp_matches(line, '${zeekDirective}') THEN 'no row'
      WHEN ${isComment} OR ${isFooter} THEN 'skipped'
      ELSE 'rejected' END`,
  };
}

/**
 * SQL that is true for a line nested past the limit. Only a line with that many brackets is looked
 * at closely.
 */
function isTooDeep(): string {
  const openings = "strlen(line) - strlen(replace(replace(line, '[', ''), '{', ''))";
  const brackets = "regexp_replace(line, '\"(?:[^\"\\\\]|\\\\.)*\"|[^\\[\\]{}\"]+', '', 'g')";
  const steps = `list_transform(string_split(${brackets}, ''), lambda c: CASE WHEN c IN ('[', '{') THEN 1 ELSE -1 END)`;
  // The running depth stops moving once it is past the limit.
  const depth = `list_reduce(${steps}, lambda d, step: CASE WHEN d > ${maxJsonDepth} THEN d ELSE d + step END, 0)`;
  return `CASE WHEN ${openings} > ${maxJsonDepth} THEN ${depth} > ${maxJsonDepth} END`;
}

/** A query for each distinct top-level `key` of a file's JSON lines. */
export function topLevelKeys(path: string): string {
  return `SELECT DISTINCT unnest(keys) AS key
    FROM (SELECT DISTINCT json_keys(line) AS keys FROM ${linesOf([path])} WHERE json_valid(line))
    ORDER BY key LIMIT 10000`;
}

/**
 * A query for each distinct `structure` of a file's JSON lines: their keys, with types in place of
 * values.
 */
export function jsonStructures(path: string): string {
  const structure = `CASE WHEN ${isTooDeep()} THEN NULL WHEN json_valid(line) THEN json_structure(line) END`;
  return `FROM (SELECT DISTINCT (${structure})::VARCHAR AS structure FROM ${linesOf([path])})
    WHERE structure IS NOT NULL ORDER BY strlen(structure) DESC, structure LIMIT 10000`;
}

function pointerTo(path: string[]): string {
  return path.map((key) => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
}

function jsonLines({ keys }: JsonTable): Container {
  const pointers: string[] = [];
  function columnOf(pointer: string): string {
    if (!pointers.includes(pointer)) pointers.push(pointer);
    return `column_${pointers.indexOf(pointer)}`;
  }
  const malformed = `CASE WHEN starts_with(line, '${rejectionMark}') THEN line[2:]
    WHEN ${isTooDeep()} THEN 'it is JSON nested over ${maxJsonDepth} deep, which is the limit'
    WHEN NOT (json_valid(line) AND starts_with(ltrim(line, ' \t'), '{')) THEN '${cutShort.json}' END`;
  return {
    cell(name, options) {
      const matching = keys.filter((key) => keyOf(key.name) === keyOf(name));
      const lists = options?.firstItem ? matching.filter((key) => Array.isArray(key.value)) : [];
      const paths = [...lists.map((key) => [...key.path, "0"]), ...matching.map((key) => key.path)];
      if (paths.length === 0) return undefined;
      const first = `coalesce(${unique(paths.map(pointerTo)).map(columnOf).join(", ")})`;
      return { sql: lists.length > 0 ? `nullif(${first}, '[]')` : first, kind: "text" };
    },
    query: (paths) => `SELECT file_index, line, malformed, ${columnsOfCells(pointers.keys())} FROM (
      SELECT *, CASE WHEN malformed IS NULL
        THEN json_extract_string(line, [${pointers.map(sqlText).join(", ")}]::VARCHAR[]) END AS cells
      FROM (SELECT file_index, line, ${malformed} AS malformed FROM ${linesOf(paths)}))`,
    statusOfFault: `CASE WHEN ${isBlank} OR trim(line) IN ('[', ']') THEN 'no row'
      WHEN ${isComment} THEN 'skipped' ELSE 'rejected' END`,
  };
}

const numberType = /^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\(.*\))$/;

function parquet({ columns }: ParquetTable): Container {
  const topLevel = columns.filter((column) => column.fields.length === 0);
  const picked = new Set<string>();
  return {
    cell(name) {
      const column = columns.find((other) => keyOf(other.name) === keyOf(name));
      if (!column) return undefined;
      const { index, fields, type } = column;
      picked.add(`column_${index}`);
      const sql = [`column_${index}`, ...fields.map(sqlName)].join(".");
      if (numberType.test(type)) return { sql, kind: "number" };
      if (/^TIMESTAMP[\w ]*$/.test(type)) return { sql, kind: "time" };
      return { sql: type === "VARCHAR" ? sql : `${sql}::VARCHAR`, kind: "text" };
    },
    query: (
      paths,
    ) => `SELECT file_index, NULL::VARCHAR AS line, NULL::VARCHAR AS malformed, ${[...picked].join(", ")}
      FROM read_parquet([${paths.map(sqlPath).join(", ")}], hive_partitioning = false)
        AS renamed(${topLevel.map(({ index }) => `column_${index}`).join(", ")})`,
    statusOfFault: "'rejected'",
  };
}

export function containerOf(layout: Layout): Container {
  if (layout.container === "parquet") return parquet(layout);
  return layout.container === "json" ? jsonLines(layout) : delimited(layout, layout.format.footer);
}
