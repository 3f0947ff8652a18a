import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { decodeText, longestLine, readBytes } from "./file-text.js";

const mostLinesInCell = 50;

/**
 * Puts a row whose quoted cell holds line breaks on one line, with blank lines after it so that line numbers hold.
 * `lines` are whole lines. What is returned as `open` may yet be closed by the lines that follow.
 */
function joinQuotedLines(lines: string[], delimiter: string, isEnd: boolean): { rows: string[]; open: string[] } {
  const opens = new RegExp(`(^|[${delimiter}]) *"[^"]*(""[^"]*)*$`);
  const isUneven = (line: string): boolean => line.split('"').length % 2 === 0;
  const rows = [...lines];
  for (const [index, line] of rows.entries()) {
    if (!isUneven(line) || !opens.test(line)) continue;
    const following = rows.slice(index + 1, index + 1 + mostLinesInCell);
    const last = following.findIndex(isUneven);
    if (last >= 0) {
      const parts = [line, ...following.slice(0, last + 1)];
      const row = parts.join(" ");
      if (row.length <= longestLine) rows.splice(index, parts.length, row, ...parts.slice(1).map(() => ""));
    } else if (!isEnd && following.length < mostLinesInCell) {
      return { rows: rows.slice(0, index), open: rows.slice(index) };
    }
  }
  return { rows, open: [] };
}

export interface RowsCopy {
  /** Characters in the file. */
  size: number;
  /** The number of a last line that has no line end, as in a log that is still being written. */
  openLine: number | null;
}

/** Copies a text file without its first `preamble` lines, as UTF-8 with a row on each line and `\n` after it. */
export async function copyRows(path: string, copy: string, preamble: number, delimiter?: string): Promise<RowsCopy> {
  let [lines, size, held] = [0, 0, ""];
  let openLine: number | null = null;

  /** Gives the whole rows of what is held. */
  function take(isEnd: boolean): string {
    const end = held.lastIndexOf("\n") + 1;
    const [whole, rest] = [held.slice(0, end), held.slice(end)];
    held = rest;
    if (delimiter === undefined || !whole.includes('"')) return whole;
    const { rows, open } = joinQuotedLines(whole.slice(0, -1).split("\n"), delimiter, isEnd);
    held = [...open, rest].join("\n");
    return [...rows, ""].join("\n");
  }

  async function* rows(): AsyncGenerator<string> {
    for await (const { text, lineEnds } of decodeText(path, readBytes(path, 1 << 18))) {
      let start = 0;
      for (let line = lines; line < Math.min(preamble, lines + lineEnds); line++) start = text.indexOf("\n", start) + 1;
      lines += lineEnds;
      size += text.length;
      if (lines >= preamble) held += text.slice(start);
      yield take(false);
    }
    if (held !== "" && !held.endsWith("\n")) [held, openLine] = [`${held}\n`, lines + 1];
    yield take(true);
  }
  await pipeline(rows, createWriteStream(copy));
  return { size, openLine };
}
