import { suggestion } from "../../support/suggest.js";
import { grouped, shorten } from "../../support/text.js";
import { invalid, quoted, unsupported } from "./faults.js";
import { ruleLimits } from "./limits.js";
import { combine, type Expression } from "./rule.js";
import type { Scalar } from "./yaml-tree.js";

type Selections = ReadonlyMap<string, Expression>;

/** A rule's conditions, of which one must hold. */
export function parseConditions(conditions: Scalar[], selections: Selections): Expression {
  let wordCount = 0;
  const parsed = conditions.map(({ text, line }) => {
    if (text.includes("|"))
      throw unsupported(line, 'Aggregations, such as "| count()", aren\'t supported.');
    const words = text.match(/[()]|[^\s()]+/g) ?? [];
    wordCount += words.length;
    if (wordCount > ruleLimits.conditionWords) {
      throw invalid(
        line,
        `The condition has over ${grouped(ruleLimits.conditionWords)} words, the limit.`,
      );
    }
    return new ConditionParser(words, line, selections).parse();
  });
  return combine("or", parsed);
}

/** From loosest to tightest: `or`, `and`, `not`, `of`, brackets. */
class ConditionParser {
  private next = 0;

  constructor(
    private readonly words: string[],
    private readonly line: number,
    private readonly selections: Selections,
  ) {}

  parse(): Expression {
    const expression = this.either(0);
    if (this.next < this.words.length) throw this.expected('"and" or "or"');
    return expression;
  }

  private take(word: string): boolean {
    const isNext = this.words[this.next]?.toLowerCase() === word;
    if (isNext) this.next++;
    return isNext;
  }

  private expected(what: string): Error {
    const word = this.words[this.next];
    const found = word === undefined ? "ends" : `has ${quoted(word)}`;
    return invalid(this.line, `The condition ${found} where ${what} must come.`);
  }

  private either(depth: number): Expression {
    const operands = [this.both(depth)];
    while (this.take("or")) operands.push(this.both(depth));
    return combine("or", operands);
  }

  private both(depth: number): Expression {
    const operands = [this.operand(depth)];
    while (this.take("and")) operands.push(this.operand(depth));
    return combine("and", operands);
  }

  private operand(depth: number): Expression {
    if (depth > ruleLimits.conditionDepth) {
      throw invalid(
        this.line,
        `The condition is nested over ${ruleLimits.conditionDepth} deep, the limit.`,
      );
    }
    if (this.take("not")) return { kind: "not", operand: this.operand(depth + 1) };
    if (this.take("(")) {
      const inner = this.either(depth + 1);
      if (!this.take(")")) throw this.expected('")"');
      return inner;
    }
    const name = this.name();
    if (this.take("of")) return this.quantified(name.toLowerCase(), this.name());
    const selection = this.selections.get(name);
    if (selection) return selection;
    const names = [...this.selections.keys()].slice(0, 20).map((known) => shorten(known, 80));
    const advice = name.includes("*")
      ? 'put "1 of" or "all of" before it'
      : suggestion(name.slice(0, 80), names);
    throw invalid(
      this.line,
      `The condition names ${quoted(name)}, which is no selection: ${advice}.`,
    );
  }

  private name(): string {
    const word = this.words[this.next];
    if (word === undefined || /^([()]|and|or|of)$/i.test(word))
      throw this.expected("a selection's name");
    this.next++;
    return word;
  }

  private quantified(amount: string, pattern: string): Expression {
    if (!["1", "any", "all"].includes(amount)) {
      throw invalid(this.line, `Sigma has "1 of" and "all of", but no ${quoted(`${amount} of`)}.`);
    }
    const pieces = (pattern === "them" ? "*" : pattern).split(/\*+/);
    const chosen = [...this.selections].filter(([name]) => {
      const isPrivate = name.startsWith("_") && !pattern.startsWith("_");
      return !isPrivate && fits(name, pieces);
    });
    if (chosen.length === 0)
      throw invalid(this.line, `No selection's name fits ${quoted(pattern)}.`);
    const operands = chosen.map(([, selection]) => selection);
    return combine(amount === "all" ? "and" : "or", operands);
  }
}

/** `pieces` lie between a pattern's stars. A regular expression could take exponential time. */
function fits(name: string, pieces: string[]): boolean {
  const first = pieces[0] ?? "";
  const last = pieces.at(-1) ?? "";
  if (pieces.length === 1) return name === first;
  if (!name.startsWith(first)) return false;
  let end = first.length;
  for (let index = 1; index < pieces.length - 1; index++) {
    const piece = pieces[index] as string;
    const start = name.indexOf(piece, end);
    if (start < 0) return false;
    end = start + piece.length;
  }
  return name.slice(end).endsWith(last);
}
