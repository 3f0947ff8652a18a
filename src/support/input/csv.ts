import { pipeline, Readable } from "node:stream";
import { CsvError, type Info, type Options, parse } from "csv-parse";
import { parse as parseNow } from "csv-parse/sync";
import { UserError } from "../errors.js";
import { maxLineLength } from "./limits.js";
import { type TextInput, textBlocks } from "./lines.js";

export interface CsvRow {
  /** The line that it starts on. A quoted cell may hold line ends. */
  line: number;
  cells: string[];
}

export const csvDelimiters = ["\t", ",", ";", "|"];

/** Rows may differ in length, so that the caller can tell a title from a short row. */
const lenient: Options = { relax_column_count: true, relax_quotes: true, record_delimiter: "\n" };

/** The cells of one line, trimmed. Runs of spaces count as one where the delimiter is a space. */
export function splitCsvLine(line: string, delimiter: string): string[] {
  const text = delimiter === " " ? line.trim().replace(/ +/g, " ") : line;
  const trimmed = (cells: string[]): string[] => cells.map((cell) => cell.trim());
  if (!text.includes('"')) return trimmed(text.split(delimiter));
  try {
    const [cells = []] = parseNow(text, { ...lenient, delimiter, ltrim: delimiter.trim() !== "" });
    return trimmed(cells);
  } catch {
    // A quote that is never closed is part of its cell.
    return trimmed(text.split(delimiter));
  }
}

/** The delimiter that splits one of these lines into the most cells. */
export function likeliestDelimiter(lines: string[]): string {
  const width = (delimiter: string): number =>
    Math.max(0, ...lines.map((line) => splitCsvLine(line, delimiter).length));
  return csvDelimiters.reduce((best, next) => (width(next) > width(best) ? next : best));
}

export interface CsvOptions {
  delimiter: string;
  /** Lines before this one are not parsed, so a title may hold anything. */
  fromLine?: number;
}

/** Every row that has a cell, the header too. Cells are not trimmed. */
export async function* csvRows(
  input: TextInput,
  { delimiter, fromLine = 1 }: CsvOptions,
): AsyncGenerator<CsvRow> {
  async function* text(): AsyncGenerator<string> {
    for await (const block of textBlocks(input)) {
      const skipped = Math.max(0, fromLine - block.firstLine);
      yield skipped === 0 ? block.text : block.text.split("\n").slice(skipped).join("\n");
    }
  }
  const parser = parse({ ...lenient, delimiter, info: true, max_record_size: maxLineLength });
  pipeline(Readable.from(text()), parser, () => undefined);
  let line = fromLine;
  try {
    for await (const { record, info } of parser as AsyncIterable<{
      record: string[];
      info: Info;
    }>) {
      if (record.some((cell) => cell.trim() !== "")) yield { line, cells: record };
      line = fromLine + info.lines;
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new UserError(
      `${input.name} has a quote that is never closed, at or after line ${line}: close or remove it.`,
    );
  }
}
