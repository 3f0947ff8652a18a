import { sqlPath, sqlText } from "../../../../support/database.js";
import type { Cell } from "../sql/cells.js";
import { keyOf } from "./columns.js";
import { lineDelimiter } from "./file-text.js";
import { deepestJson, type Layout } from "./open-file.js";
import { cellPattern } from "./text-layout.js";

/** The fault of a row that stops short, which is what a live log's last line does. */
export const cutShort = { cells: "it has only", json: "it is not a whole JSON object" };

/** How SQL gets at the cells of delimited text, JSON lines or Parquet. */
export interface Container {
  cell(name: string): Cell | undefined;
  /** Gives `file_index`, `line`, `misshapen` and what the cells asked for so far refer to. */
  query(paths: string[]): string;
  /** The fate of a line that gave no flow. */
  fateOfFault: string;
}

export function linesOf(paths: string[]): string {
  return `read_csv([${paths.map(sqlPath).join(", ")}], columns = {line: 'VARCHAR'}, delim = '${lineDelimiter}',
    quote = '', escape = '', new_line = '\\n', header = false, auto_detect = false, hive_partitioning = false,
    compression = 'none', max_line_size = 4000000, buffer_size = 8000000)`;
}

const isBlank = "line IS NULL OR regexp_full_match(line, '[\\s\\x{a0},;|\"\\x1a]*')";
// A spreadsheet's errors, such as #N/A, begin as comments do.
const isComment = `(starts_with(line, '#') OR starts_with(line, '"#')) AND NOT regexp_matches(line, '^"?#(N/A|[A-Z/0]+[!?]|###+[,;\\t])')`;

function columnsOfCells(indexes: Iterable<number>): string {
  return [...indexes].map((index) => `cells[${index + 1}] AS column_${index}`).join(", ");
}

function delimited({ names, delimiter, format }: Layout & { container: "delimited" }): Container {
  const keys = names.map(keyOf);
  const mark = sqlText(delimiter);
  const text = delimiter === " " ? "regexp_replace(trim(line), '  +', ' ', 'g')" : "line";
  const unquoted = `CASE WHEN trim(cell) LIKE '"%"' THEN replace(trim(cell)[2:-2], '""', '"') ELSE cell END`;
  const split = `CASE WHEN contains(line, '"')
    THEN list_transform(regexp_extract_all(${text} || ${mark}, ${sqlText(cellPattern(delimiter))}, 1), lambda cell: ${unquoted})
    ELSE string_split(${text}, ${mark}) END`;
  const openQuote = "CASE WHEN len(string_split(line, '\"')) % 2 = 0 THEN ', and a quote that is never closed' END";
  const misshapen = `CASE WHEN starts_with(line, '#fields') THEN 'the columns change here, so split the file'
    WHEN ${isComment} THEN 'it is a comment'
    WHEN len(cells) < ${names.length} THEN concat('${cutShort.cells} ', len(cells), ' of the header''s ${names.length} cells', ${openQuote})
    WHEN len(cells) > ${names.length} THEN CASE WHEN trim(array_to_string(cells[${names.length + 1}:], '')) <> ''
      THEN concat('it has ', len(cells), ' cells where the header has ${names.length}') END END`;
  const header = keys.join("");
  const lineKey = "regexp_replace(lower(line), '[^\\p{L}\\p{N}]', '', 'g')";
  const picked = new Set<number>();
  return {
    cell(name) {
      const index = keys.indexOf(keyOf(name));
      if (index < 0) return undefined;
      picked.add(index);
      return { sql: `column_${index}`, kind: "text" };
    },
    query: (paths) => `SELECT file_index, line, ${misshapen} AS misshapen, ${columnsOfCells(picked)}
      FROM (SELECT file_index, line, ${split} AS cells FROM ${linesOf(paths)})`,
    fateOfFault: `CASE WHEN ${isBlank} THEN 'no row'
      WHEN ${lineKey} IN (${sqlText(header)}, ${sqlText(`fields${header}`)}) THEN 'no row'
      WHEN starts_with(line, '#fields') THEN 'rejected'
      WHEN regexp_matches(line, '^"?#(separator|set_separator|empty_field|unset_field|path|open|types|close)') THEN 'no row'
      WHEN ${isComment} THEN 'skipped'
      ${format.footer ? `WHEN regexp_matches(line, ${sqlText(`(?i)${format.footer.source}`)}) THEN 'skipped'` : ""}
      ELSE 'rejected' END`,
  };
}

function jsonLines({ keys }: Layout & { container: "json" }): Container {
  const pointers: string[] = [];
  const brackets = "regexp_replace(line, '\"(?:[^\"\\\\]|\\\\.)*\"|[^\\[\\]{}\"]+', '', 'g')";
  const steps = `list_transform(string_split(${brackets}, ''), lambda c: CASE WHEN c IN ('[', '{') THEN 1 ELSE -1 END)`;
  // The running depth stops moving once it is past the limit.
  const depth = `list_reduce(${steps}, lambda d, step: CASE WHEN d > ${deepestJson} THEN d ELSE d + step END, 0)`;
  const tooDeep = `CASE WHEN strlen(line) - strlen(replace(replace(line, '[', ''), '{', '')) > ${deepestJson}
    THEN ${depth} > ${deepestJson} END`;
  return {
    cell(name) {
      const cells = keys
        .filter((path) => keyOf(path.join(".")) === keyOf(name))
        .map((path) => {
          const pointer = path.map((key) => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
          if (!pointers.includes(pointer)) pointers.push(pointer);
          return `column_${pointers.indexOf(pointer)}`;
        });
      return cells.length === 0 ? undefined : { sql: `coalesce(${cells.join(", ")})`, kind: "text" };
    },
    query: (paths) => `SELECT file_index, line, misshapen, ${columnsOfCells(pointers.keys())} FROM (
      SELECT *, CASE WHEN misshapen IS NULL
        THEN json_extract_string(line, [${pointers.map(sqlText).join(", ")}]) END AS cells
      FROM (SELECT file_index, line,
        CASE WHEN ${tooDeep} THEN 'it is JSON nested over ${deepestJson} deep, which is the limit'
          WHEN NOT (json_valid(line) AND starts_with(ltrim(line, ' \t'), '{')) THEN '${cutShort.json}' END AS misshapen
        FROM ${linesOf(paths)}))`,
    fateOfFault: `CASE WHEN ${isBlank} OR trim(line) IN ('[', ']') THEN 'no row'
      WHEN ${isComment} THEN 'skipped' ELSE 'rejected' END`,
  };
}

function parquet({ names, types }: Layout & { container: "parquet" }): Container {
  const keys = names.map(keyOf);
  const picked = new Set<number>();
  return {
    cell(name) {
      const index = keys.indexOf(keyOf(name));
      const type = types[index];
      if (type === undefined) return undefined;
      picked.add(index);
      const sql = `column_${index}`;
      if (/^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\(.*\))$/.test(type))
        return { sql, kind: "number" };
      if (/^TIMESTAMP[\w ]*$/.test(type)) return { sql, kind: "time" };
      return { sql: type === "VARCHAR" ? sql : `${sql}::VARCHAR`, kind: "text" };
    },
    query: (paths) => `SELECT file_index, NULL::VARCHAR AS line, NULL::VARCHAR AS misshapen,
        ${[...picked].map((index) => `column_${index}`).join(", ")}
      FROM read_parquet([${paths.map(sqlPath).join(", ")}], hive_partitioning = false)
        AS renamed(${names.map((_, index) => `column_${index}`).join(", ")})`,
    fateOfFault: "'rejected'",
  };
}

export function containerOf(layout: Layout): Container {
  if (layout.container === "parquet") return parquet(layout);
  return layout.container === "json" ? jsonLines(layout) : delimited(layout);
}
