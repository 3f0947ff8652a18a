import { shorten } from "../../support/text.js";
import { QueryError, QueryProcessEndedError } from "../table/query-process.js";
import type { RuleFault, SigmaRule } from "./rule.js";

/** Thrown within the parser, which turns it into a `RuleFault`. */
export class RuleError extends Error {
  constructor(
    readonly kind: "invalid" | "unsupported",
    readonly line: number,
    message: string,
  ) {
    super(message);
  }
}

export function invalid(line: number, message: string): RuleError {
  return new RuleError("invalid", line, message);
}

export function unsupported(line: number, message: string): RuleError {
  return new RuleError("unsupported", line, message);
}

/** A rule's own text, short enough for a message. */
export function quoted(text: string): string {
  return `"${shorten(text, 80).replaceAll("\n", " ")}"`;
}

export function describeFault({ file, line, title, message }: RuleFault): string {
  return `${file}:${line}: ${message}${title === null ? "" : ` (in ${quoted(title)})`}`;
}

/** Why a rule's query gave no answer. Throws an error that isn't the rule's doing. */
export function failureOf(error: unknown, { file, line, title }: SigmaRule): RuleFault {
  if (!(error instanceof QueryError || error instanceof QueryProcessEndedError)) throw error;
  const message = `The rule's matches are unknown. ${causeOf(error)}. Make its patterns fewer or simpler.`;
  return { kind: "failed", file, line, title, message };
}

/** DuckDB's message, without its kind and without the SQL that it quotes. */
export function causeOf({ message }: Error): string {
  const [firstLine = ""] = message.replace(/^[\w ]*Error: /, "").split("\n", 1);
  return shorten(firstLine, 200).replace(/\.$/, "");
}
