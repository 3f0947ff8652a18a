import { printable } from "./text.js";

export type Cell = string | number | boolean | null;

/**
 * Text that a spreadsheet would take for a formula gets a leading apostrophe.
 * Unknown is an empty cell.
 */
export function csvTable(rows: readonly (readonly Cell[])[]): string {
  return rows.map((row) => row.map(csvCell).join(",")).join("\n");
}

function csvCell(cell: Cell): string {
  if (typeof cell !== "string") return cell === null ? "" : String(cell);
  const text = printable(cell).replaceAll("\n", " ");
  const inert = /^\s*[=+\-@]/.test(text) ? `'${text}` : text;
  return /[",;]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** Escapes markup, links and table bars. An underscore inside a word is none of those. */
export function markdownText(text: string): string {
  const markup =
    /[\\`*[\]<>|&~$#]|(?<![a-z0-9])_|_(?![a-z0-9])|:(?=\/\/)|(?<=www)\.|^[=+-](?!\d)/gi;
  return printable(text).replaceAll("\n", " ").replace(markup, "\\$&");
}

/** The first `leftAligned` columns are text, and the rest figures. */
export function markdownTable(heading: string[], rows: string[][], leftAligned = 1): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const [top = "", ...body] = [heading, ...rows].map((row) => line(row.map(markdownText)));
  const alignments = heading.map((_, column) => (column < leftAligned ? "---" : "--:"));
  return [top, line(alignments), ...body].join("\n");
}

export function markdownBullets(sentences: readonly string[]): string {
  return sentences.map((sentence) => `- ${markdownText(sentence)}`).join("\n");
}
