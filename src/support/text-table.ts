import { printable } from "./text.js";

/**
 * Columns padded for a terminal, under a heading.
 * The first `leftAligned` columns are text, and the rest figures.
 */
export function textTable(heading: string[], rows: string[][], leftAligned = 1): string {
  const oneLine = (cell: string): string => printable(cell).replaceAll("\n", " ");
  const lines = [heading, ...rows].map((row) => row.map(oneLine));
  const widthOf = (column: number) => Math.max(...lines.map((line) => line[column]?.length ?? 0));
  const widths = heading.map((_, column) => widthOf(column));
  const pad = (cell: string, column: number): string =>
    column < leftAligned ? cell.padEnd(widths[column] ?? 0) : cell.padStart(widths[column] ?? 0);
  return lines.map((line) => line.map(pad).join("  ").trimEnd()).join("\n");
}
