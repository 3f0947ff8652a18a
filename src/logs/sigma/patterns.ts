import { invalid } from "./faults.js";
import { ruleLimits } from "./limits.js";
import type { Pattern, Position, Wildcard } from "./rule.js";

const many: Wildcard = { kind: "many" };
const one: Wildcard = { kind: "one" };
const dash: Wildcard = { kind: "dash" };

export const dashes = "-/–—―";
/** A dash starts a flag if a word follows it and none comes before it, so that of `Get-Item` doesn't. */
const flagDash = new RegExp(`(?<![\\p{L}\\p{N}_])[${dashes}](?=[\\p{L}\\p{N}_])`, "u");

/** A backslash escapes `*`, `?` and itself. Before anything else it is a plain backslash. */
export function parsePattern(text: string): Pattern {
  const pattern: Pattern = [];
  for (const [piece] of text.matchAll(/\\[\\*?]?|\*+|\?|[^\\*?]+/g)) {
    if (piece.startsWith("*")) pattern.push(many);
    else if (piece === "?") pattern.push(one);
    else {
      const plain = piece.startsWith("\\") ? piece.slice(-1) : piece;
      pattern.push(typeof pattern.at(-1) === "string" ? `${pattern.pop()}${plain}` : plain);
    }
  }
  return pattern;
}

export function atPosition(pattern: Pattern, position: Position): Pattern {
  const placed = [...pattern];
  const isOpenAtStart = position === "contains" || position === "endswith";
  const isOpenAtEnd = position === "contains" || position === "startswith";
  if (isOpenAtStart && placed[0] !== many) placed.unshift(many);
  if (isOpenAtEnd && placed.at(-1) !== many) placed.push(many);
  return placed;
}

export function withAnyDash(pattern: Pattern): Pattern {
  return pattern.flatMap((part): Pattern => {
    if (typeof part !== "string") return [part];
    const pieces = part.split(flagDash).flatMap((piece) => [dash, piece]);
    return pieces.slice(1).filter((piece) => piece !== "");
  });
}

/** The texts that a pattern stands for, to be encoded. */
export function spellingsOf(pattern: Pattern, line: number): string[] {
  if (pattern.includes(many) || pattern.includes(one)) {
    throw invalid(
      line,
      'A wildcard can\'t be encoded: escape it, and put "contains" after the encoding.',
    );
  }
  if (pattern.filter((part) => part === dash).length > ruleLimits.encodedDashes) {
    throw invalid(
      line,
      `An encoded value may have ${ruleLimits.encodedDashes} flags under "windash", and no more.`,
    );
  }
  let texts = [""];
  for (const part of pattern) {
    const choices = typeof part === "string" ? [part] : [...dashes];
    texts = texts.flatMap((text) => choices.map((choice) => text + choice));
  }
  return texts;
}

export function bytesOf(text: string, encoding: string | undefined): Buffer {
  if (encoding === undefined) return Buffer.from(text);
  const bytes = Buffer.from(encoding === "utf16" ? `\ufeff${text}` : text, "utf16le");
  return encoding === "utf16be" ? bytes.swap16() : bytes;
}

/** What the bytes become at each of three offsets, less the characters that also depend on their neighbours. */
export function base64AtOffsets(bytes: Buffer): string[] {
  return [0, 1, 2].map((offset) => {
    const shifted = Buffer.concat([Buffer.alloc(offset), bytes]);
    const start = Math.ceil((offset * 8) / 6);
    const end = Math.floor((shifted.length * 8) / 6);
    return shifted.toString("base64").slice(start, end);
  });
}
