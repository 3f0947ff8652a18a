import { closeSync, openSync, writeFileSync } from "node:fs";
import { UserError } from "../../../../support/errors.js";
import { mebibyte } from "../../../../support/input/limits.js";
import { type TextBlock, type TextInput, textBlocks } from "../../../../support/input/lines.js";
import type { FlowRecord } from "../format.js";
import { lineDelimiter, rejectionMark } from "../sql/containers.js";

const maxRowLength = mebibyte;
const maxLinesInCell = 50;

/**
 * A working copy of some rows, as DuckDB reads them: UTF-8, with a row on each line and `\n` after
 * it.
 */
export interface RowsCopy {
  path: string;
  /** In characters. */
  size: number;
  /** The number, in the user's file, of its first line. */
  firstLine: number;
  /** The number of a last line that has no line end, as in a log that is still being written. */
  openLine: number | null;
}

/** The blocks of a flow file, without the characters that mean something to DuckDB. */
export async function* flowText(input: TextInput): AsyncGenerator<TextBlock> {
  for await (const block of textBlocks(input, {
    maxLength: maxRowLength,
    advice: "write one flow a line",
  })) {
    let { text } = block;
    for (const reserved of ["\0", lineDelimiter, rejectionMark]) {
      if (text.includes(reserved)) text = text.replaceAll(reserved, "\ufffd");
    }
    yield { ...block, text };
  }
}

/**
 * Puts a row whose quoted cell holds line breaks on one line, with blank lines after it so that
 * line numbers hold. What is returned as `open` may yet be closed by the lines that follow.
 */
function joinQuotedLines(
  lines: string[],
  delimiter: string,
  isEnd: boolean,
): { rows: string[]; open: string[] } {
  const opens = new RegExp(`(^|[${delimiter}]) *"[^"]*(""[^"]*)*$`);
  const isUneven = (line: string): boolean => line.split('"').length % 2 === 0;
  const rows = [...lines];
  for (const [index, line] of rows.entries()) {
    if (!isUneven(line) || !opens.test(line)) continue;
    const following = rows.slice(index + 1, index + 1 + maxLinesInCell);
    const last = following.findIndex(isUneven);
    if (last >= 0) {
      const parts = [line, ...following.slice(0, last + 1)];
      const row = parts.join(" ");
      if (row.length <= maxRowLength)
        rows.splice(index, parts.length, row, ...parts.slice(1).map(() => ""));
    } else if (!isEnd && following.length < maxLinesInCell) {
      return { rows: rows.slice(0, index), open: rows.slice(index) };
    }
  }
  return { rows, open: [] };
}

/** Writes a `RowsCopy`. Give a delimiter if cells may be quoted. */
export class RowsWriter {
  private readonly copy: RowsCopy;
  private readonly descriptor: number;
  private readonly delimiter: string | undefined;
  /** Lines of a row whose quote is not closed yet. */
  private open: string[] = [];

  constructor(path: string, firstLine: number, delimiter?: string) {
    this.copy = { path, size: 0, firstLine, openLine: null };
    this.descriptor = openSync(path, "w");
    this.delimiter = delimiter;
  }

  write({ text, firstLine }: Pick<TextBlock, "text" | "firstLine">): void {
    if (text === "") return;
    const isWhole = text.endsWith("\n");
    if (!isWhole) this.copy.openLine = firstLine;
    this.copy.size += text.length;
    const lines = isWhole ? text : `${text}\n`;
    const mayRunOn = this.delimiter !== undefined && (this.open.length > 0 || text.includes('"'));
    if (mayRunOn) this.writeJoined(lines.slice(0, -1).split("\n"), false);
    else writeFileSync(this.descriptor, lines);
  }

  close(): RowsCopy {
    try {
      if (this.open.length > 0) this.writeJoined([], true);
    } finally {
      closeSync(this.descriptor);
    }
    return this.copy;
  }

  private writeJoined(lines: string[], isEnd: boolean): void {
    const { rows, open } = joinQuotedLines([...this.open, ...lines], this.delimiter ?? ",", isEnd);
    this.open = open;
    writeFileSync(this.descriptor, [...rows, ""].join("\n"));
  }
}

/** Copies a file whose columns can't change on the way, such as JSON lines. */
export async function copyLines(input: TextInput, path: string): Promise<RowsCopy> {
  const writer = new RowsWriter(path, 1);
  try {
    for await (const block of flowText(input)) writer.write(block);
  } catch (error) {
    writer.close();
    throw error;
  }
  return writer.close();
}

function lineOf(record: FlowRecord): string {
  if (record.kind === "skipped") return "# skipped";
  if (record.kind === "rejected")
    return rejectionMark + record.reason.replace(/\p{Cc}/gu, " ").slice(0, 300);
  const line = JSON.stringify(record.cells);
  return line.length > maxRowLength
    ? `${rejectionMark}it is over the limit of 1 MiB for a row`
    : line;
}

/** Copies records as JSON lines. Blank lines put each on the line that it names. */
export async function copyRecords(
  name: string,
  records: AsyncIterable<FlowRecord[]>,
  path: string,
): Promise<RowsCopy> {
  const writer = new RowsWriter(path, 1);
  let written = 0;
  try {
    for await (const batch of records) {
      const lines = batch.map((record) => {
        const gap = Math.max(0, (record.line ?? 0) - written - 1);
        written += gap + 1;
        return `${"\n".repeat(gap)}${lineOf(record)}\n`;
      });
      writer.write({ text: lines.join(""), firstLine: written });
    }
  } catch (error) {
    writer.close();
    // Only a record that is nested thousands deep exhausts the stack.
    const isTooDeep = error instanceof RangeError && /call stack/.test(error.message);
    throw isTooDeep
      ? new UserError(`${name} has a record that is nested too deep to read.`)
      : error;
  }
  return writer.close();
}
