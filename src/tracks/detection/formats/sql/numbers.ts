import { type Cell, textOf } from "./cells.js";

export type DecimalMark = "." | ",";

/**
 * What a spreadsheet leaves of a decimal whose point it took for a thousands mark, or of one too
 * long to show.
 */
export const destroyedNumber = String.raw`-?\d{1,3}(\.\d{3}){2,}|\d([.,]\d{1,5})?E\+(09|[1-9]\d)|#{3,}`;

/**
 * SQL for a cell's value as a DOUBLE, or NULL. The file's decimal mark settles only what can be
 * read two ways, as 1,234. A decimal with several points is not taken for thousands: a spreadsheet
 * has moved its point.
 */
export function numberOf(cell: Cell, mark: DecimalMark, whole = false): string {
  const { sql, kind } = cell;
  if (kind !== "text") return `try_cast(${sql} AS DOUBLE)`;
  const groupedBy = (marks: string, ending: string): string =>
    `regexp_full_match(trim(${sql}), '-?[1-9]\\d{0,2}([${marks}]\\d{3})${ending}')`;
  const without = (marks: string): string => `regexp_replace(${sql}, '[${marks}]', '', 'g')`;
  const spaces = "'' \u00a0\u202f";
  const byCommas = groupedBy(",", mark === "." ? "+(\\.\\d+)?" : "+(,\\d{3}|\\.\\d+)");
  const byPoints = groupedBy(".", mark === "," && whole ? "+(,\\d+)?" : "+,\\d+");
  const inDoubt = mark === "," ? groupedBy(".", "") : "false";
  const spelled = `try_cast(replace(CASE WHEN ${byCommas} THEN ${without(",")}
    WHEN ${byPoints} THEN ${without(".")}
    WHEN ${groupedBy(spaces, "+([.,]\\d+)?")} THEN ${without(spaces)}
    WHEN NOT ${inDoubt} THEN trim(${sql}) END, ',', '.') AS DOUBLE)`;
  const plain = `try_cast(${mark === "." ? sql : `CASE WHEN NOT contains(${sql}, '.') THEN ${sql} END`} AS DOUBLE)`;
  const isRounded = `contains(${sql}, 'E') AND regexp_full_match(trim(${sql}), '${destroyedNumber}')`;
  return `CASE WHEN ${isRounded} THEN NULL
    ELSE coalesce(${plain}, CASE WHEN strlen(${sql}) > 1 THEN ${spelled} END) END`;
}

/** SQL for a DOUBLE as a whole number from 0 to `largest`, or NULL. */
export function wholeNumber(value: string, largest: number, type: string): string {
  return `CASE WHEN ${value} BETWEEN 0 AND ${largest} AND ${value} = floor(${value}) THEN ${value}::${type} END`;
}

/** SQL that is true if a cell holds something, yet gave no value. */
export function isUnreadable(cell: Cell, value: string): string {
  return `CASE WHEN ${value} IS NULL THEN ${textOf(cell)} IS NOT NULL ELSE false END`;
}

/**
 * The mark that most cells show, of those that can be read only one way: `0,5` or `12.25`, but not
 * `1,234`.
 */
export function decimalMarkIn(cells: string[]): DecimalMark | undefined {
  const telling = cells.filter((cell) => !/^-?[1-9]\d{0,2}[.,]\d{3}$/.test(cell));
  const commas = telling.filter((cell) =>
    /^-?(\d*|\d{1,3}([.\s]\d{3})+),\d+(E[+-]?\d+)?$/i.test(cell),
  ).length;
  const points = telling.filter((cell) =>
    /^-?(\d*|\d{1,3}([,\s]\d{3})+)\.\d+(E[+-]?\d+)?$/i.test(cell),
  ).length;
  if (commas === points) return undefined;
  return commas > points ? "," : ".";
}
