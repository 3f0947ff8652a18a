import { UserError } from "../../../../support/errors.js";
import { splitCsvLine } from "../../../../support/input/csv.js";
import type { TextBlock, TextInput } from "../../../../support/input/lines.js";
import { grouped } from "../../../../support/text.js";
import type { FileHead } from "../format.js";
import { columnsByRole, hasColumn, keyOf } from "../layout/columns.js";
import { type DelimitedTable, headerNames, type Layout } from "../layout/find-layout.js";
import { headLineCount, headOfLines } from "../layout/head.js";
import type { ReadOptions } from "../options.js";
import { flowText, type RowsCopy, RowsWriter } from "./copy.js";

const maxSections = 5000;

/** The rows under one header. Logs that were joined end to end have several. */
export interface Section {
  /** Its header, what stands above that, and its first rows. */
  head: FileHead;
  copy: RowsCopy;
  rowCount: number;
}

/** Zeek's `#path` names the log, and comes before its `#fields`. */
const isPathLine = (line: string): boolean => line.startsWith("#path");

/** Finds the lines that can begin a section, without looking at each line of a block. */
function headerPattern(layout: Layout & DelimitedTable, options: ReadOptions): RegExp {
  const { src_ip } = columnsByRole(layout.format, hasColumn(layout.names), options);
  const name = layout.names.find((other) => keyOf(other) === keyOf(src_ip ?? ""));
  const isPlainHeader = name !== undefined && layout.header?.startsWith("#") === false;
  const marks = ["#fields", "#path", ...(isPlainHeader ? [name.replace(/\W/g, "\\$&")] : [])];
  return new RegExp(marks.join("|"));
}

class SectionCutter {
  readonly sections: Section[] = [];
  private readonly pattern: RegExp;
  private readonly delimiter: string;
  private readonly head: FileHead;
  private readonly newPath: () => string;
  private writer: RowsWriter;
  private lines: string[];
  private rowCount = 0;
  private columns: string[];
  private path: string | undefined;
  private lastPath: string | undefined;

  constructor(
    head: FileHead,
    layout: Layout & DelimitedTable,
    newPath: () => string,
    options: ReadOptions,
  ) {
    this.head = head;
    this.newPath = newPath;
    this.delimiter = layout.delimiter;
    this.pattern = headerPattern(layout, options);
    this.lines = head.lines.slice(0, layout.preamble);
    this.columns = layout.names.map(keyOf);
    this.path = this.lines.findLast(isPathLine);
    this.lastPath = this.path;
    this.writer = new RowsWriter(newPath(), layout.preamble + 1, this.delimiter);
  }

  take(block: TextBlock): void {
    if (this.pattern.test(block.text)) this.takeByLine(block);
    else this.write(block);
  }

  private takeByLine(block: TextBlock): void {
    const lines = block.text.split(/(?<=\n)/);
    let start = 0;
    const writeUpTo = (end: number): void =>
      this.write({
        text: lines.slice(start, end).join(""),
        firstLine: block.firstLine + start,
        lineCount: end - start,
      });
    for (const [index, text] of lines.entries()) {
      if (!this.pattern.test(text)) continue;
      const line = text.replace(/\n$/, "");
      if (isPathLine(line)) this.lastPath = line;
      if (!this.beginsSection(line)) continue;
      writeUpTo(index);
      start = index + 1;
      this.begin(line, block.firstLine + start);
    }
    writeUpTo(lines.length);
  }

  close(): void {
    const head = headOfLines(this.head.name, this.lines);
    this.sections.push({ head, copy: this.writer.close(), rowCount: this.rowCount });
  }

  private beginsSection(line: string): boolean {
    const columns = headerNames(line, this.delimiter).map(keyOf);
    const isSame = columns.join() === this.columns.join();
    if (line.startsWith("#fields")) return !isSame || this.lastPath !== this.path;
    // A row may mention a column's name. A header shares most of its names with the last one.
    const shared = splitCsvLine(line, this.delimiter).filter((cell) =>
      this.columns.includes(keyOf(cell)),
    );
    return (
      !isSame && !line.startsWith("#") && shared.length >= 3 && shared.length * 2 > columns.length
    );
  }

  private begin(header: string, firstLine: number): void {
    if (this.sections.length >= maxSections) {
      const limit = `${grouped(maxSections)} times, the limit`;
      throw new UserError(
        `${this.head.name} changes its columns over ${limit}: give the logs as separate files.`,
      );
    }
    const next = new RowsWriter(this.newPath(), firstLine, this.delimiter);
    this.close();
    this.writer = next;
    this.path = this.lastPath;
    this.lines = [...(this.path === undefined ? [] : [this.path]), header];
    this.columns = headerNames(header, this.delimiter).map(keyOf);
    this.rowCount = 0;
  }

  private write(block: TextBlock): void {
    const wanted = Math.min(block.lineCount, headLineCount - this.lines.length);
    if (wanted > 0) this.lines.push(...block.text.split("\n", wanted));
    const comments = block.text.includes("#") ? (block.text.match(/^#/gm)?.length ?? 0) : 0;
    this.rowCount += block.lineCount - comments;
    this.writer.write(block);
  }
}

/**
 * Copies the rows of delimited text. A later header with other columns governs the rows after it.
 */
export async function copySections(
  input: TextInput,
  head: FileHead,
  layout: Layout & DelimitedTable,
  newPath: () => string,
  options: ReadOptions,
): Promise<Section[]> {
  const cutter = new SectionCutter(head, layout, newPath, options);
  try {
    for await (const block of flowText(input)) {
      const skipped = Math.max(0, layout.preamble + 1 - block.firstLine);
      if (skipped >= block.lineCount) continue;
      const text = skipped === 0 ? block.text : block.text.split("\n").slice(skipped).join("\n");
      cutter.take({
        text,
        firstLine: block.firstLine + skipped,
        lineCount: block.lineCount - skipped,
      });
    }
  } finally {
    cutter.close();
  }
  return cutter.sections;
}
