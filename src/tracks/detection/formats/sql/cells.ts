import { sqlText } from "../../../../support/database.js";

/** One value of a row. Only Parquet has kinds other than text. */
export interface Cell {
  sql: string;
  kind: "text" | "number" | "time";
}

/** How logs, spreadsheets and data frames write "nothing here". */
export const unsetWords = [
  "",
  "-",
  "(empty)",
  "null",
  "NULL",
  "NaN",
  "nan",
  "None",
  "NA",
  "N/A",
  "n/a",
  "<NA>",
  "\\N",
];
const unsetList = `[${unsetWords.map(sqlText).join(", ")}]`;

/** The cell's trimmed text, or NULL if it is unset. */
export function textOf({ sql, kind }: Cell): string {
  const text = kind === "text" ? sql : `${sql}::VARCHAR`;
  const isSet = (value: string): string => `NOT list_contains(${unsetList}, ${value})`;
  // Trimming is slow, and few cells need it. Those from "." to "z" begin with no space, and only
  // short ones are unset.
  const isBare = `${text} BETWEEN '.' AND '{' AND NOT suffix(${text}, ' ') AND NOT suffix(${text}, '\u00a0')
    AND (strlen(${text}) > 4 OR ${isSet(text)})`;
  return `CASE WHEN ${isBare} THEN ${text} WHEN ${isSet(`trim(${text})`)} THEN trim(${text}) END`;
}

/**
 * Text that may reach a prompt or a terminal: short, and with no control or invisible characters.
 */
export function bounded(text: string, length: number): string {
  const hidden = String.raw`[\x00-\x1f\x7f-\x9f\x{200b}-\x{200f}\x{2028}-\x{202e}\x{2060}-\x{2069}\x{e0000}-\x{e007f}]`;
  return `regexp_replace(left(${text}, ${length}), '${hidden}', '?', 'g')`;
}

/** As `bounded`, and quicker for text that is mostly one short word. */
export function boundedWord(text: string, length: number): string {
  return `CASE WHEN regexp_full_match(${text}, '\\w{0,${length}}') THEN ${text} ELSE ${bounded(text, length)} END`;
}

/** `"the cell"`, for a message. */
export function quoted({ sql }: Cell): string {
  return `'"' || left(${sql}::VARCHAR, 40) || '"'`;
}
