import { UserError } from "../errors.js";
import type { Input } from "./input.js";
import { maxLineLength, mebibyte } from "./limits.js";

export type TextInput = Pick<Input, "name" | "text">;

export interface Line {
  /** From 1, as an editor counts. */
  number: number;
  /** Without its line end. */
  text: string;
}

export interface LineOptions {
  /** In characters. */
  maxLength?: number;
  /** What a user can do about a longer line. */
  advice?: string;
}

export interface TextBlock {
  /**
   * Whole lines, each ending in `\n`. Only the file's last line may lack it, and then it is a block
   * of its own.
   */
  text: string;
  firstLine: number;
  lineCount: number;
}

function normalise(text: string): string {
  const unixText = text.includes("\r") ? text.replace(/\r{1,2}\n|\r/g, "\n") : text;
  // Files joined end to end have a byte-order mark in the middle.
  return unixText.includes("\ufeff") ? unixText.replaceAll("\ufeff", "") : unixText;
}

async function* withUnixLineEnds(input: TextInput): AsyncGenerator<string> {
  let held = "";
  for await (const piece of input.text()) {
    const text = held + piece;
    // The `\n` that goes with a last `\r` may open the next piece.
    held = /\r*$/.exec(text.slice(-2))?.[0] ?? "";
    yield normalise(text.slice(0, text.length - held.length));
  }
  if (held) yield "\n";
}

/**
 * The first lines, for telling what a file holds. It reads at most 4 MiB, and refuses no long line:
 * a first line that is longer comes cut.
 */
export async function firstLines(input: TextInput, count: number): Promise<string[]> {
  let text = "";
  let lineEnds = 0;
  for await (const piece of withUnixLineEnds(input)) {
    text += piece;
    lineEnds += piece.split("\n", count + 1).length - 1;
    if (lineEnds >= count || text.length > 4 * mebibyte) {
      return text.split("\n", Math.max(1, Math.min(lineEnds, count)));
    }
  }
  return text.split("\n");
}

/**
 * Many lines at a time, for readers that must be fast. Windows and old Mac line ends become `\n`.
 */
export async function* textBlocks(
  input: TextInput,
  options: LineOptions = {},
): AsyncGenerator<TextBlock> {
  const { maxLength = maxLineLength, advice = "write one record a line" } = options;
  const tooLong = (line: number): UserError =>
    new UserError(
      `${input.name}, line ${line}, is over the limit of ${maxLength / mebibyte} MiB for a line: ${advice}.`,
    );
  let firstLine = 1;
  let openLine = "";
  for await (const piece of withUnixLineEnds(input)) {
    let lineCount = 0;
    let lineStart = -openLine.length;
    for (let end = piece.indexOf("\n"); end >= 0; end = piece.indexOf("\n", end + 1)) {
      if (end - lineStart > maxLength) throw tooLong(firstLine + lineCount);
      lineStart = end + 1;
      lineCount++;
    }
    if (lineCount > 0) {
      yield { text: openLine + piece.slice(0, lineStart), firstLine, lineCount };
      firstLine += lineCount;
      openLine = piece.slice(lineStart);
    } else {
      openLine += piece;
    }
    if (openLine.length > maxLength) throw tooLong(firstLine);
  }
  if (openLine !== "") yield { text: openLine, firstLine, lineCount: 1 };
}

/** Every line, blank ones too. A line over the limit is refused before it fills memory. */
export async function* lines(input: TextInput, options?: LineOptions): AsyncGenerator<Line> {
  for await (const block of textBlocks(input, options)) {
    let number = block.firstLine;
    for (const text of block.text.split("\n", block.lineCount)) yield { number: number++, text };
  }
}
