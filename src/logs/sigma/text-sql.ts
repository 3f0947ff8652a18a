import { sqlText } from "../../support/database.js";
import { dashes } from "./patterns.js";
import type { Pattern, Position } from "./rule.js";

/** Up to this many plain values, a call for each is quicker than building a regular expression. */
const mostSeparateTests = 3;
/** RE2 refuses a very long expression, and slows down well before that. */
const mostRegexLength = 8000;

const wildcards = { many: ".*", one: ".", dash: `[${dashes}]` };

/** SQL tests of which one holds if any pattern fits. Unless `cased`, the column is in small letters already. */
export function patternTests(column: string, patterns: Pattern[], cased: boolean): string[] {
  const byPosition = new Map<Position, Pattern[]>();
  for (const pattern of patterns) {
    const { position, core } = split(cased ? pattern : pattern.map(inSmallLetters));
    const cores = byPosition.get(position) ?? [];
    cores.push(core);
    byPosition.set(position, cores);
  }
  return [...byPosition].flatMap(([position, cores]) => {
    const texts = cores.map(plainText).filter((text) => text !== undefined);
    const isPlain = texts.length === cores.length;
    if (isPlain && texts.length <= mostSeparateTests) {
      return texts.map((text) => positionTest(column, position, sqlText(text)));
    }
    // LIKE can backtrack for an exponential time, and RE2 can't.
    const start = position === "equals" || position === "startswith" ? "^" : "";
    const end = position === "equals" || position === "endswith" ? "$" : "";
    return alternations(cores.map(regexOf)).map((choices) =>
      regexTest(column, `(?s)${start}(?:${choices})${end}`),
    );
  });
}

export function positionTest(text: string, position: Position, part: string): string {
  if (position === "equals") return `${text} = ${part}`;
  const name = { contains: "contains", startswith: "prefix", endswith: "suffix" }[position];
  return `${name}(${text}, ${part})`;
}

/** A NUL would end the statement. */
export function regexTest(text: string, source: string): string {
  return `regexp_matches(${text}, ${sqlText(source.replaceAll("\0", "\\x00"))})`;
}

/** As DuckDB's `lower`, which maps each character by itself to one character. */
function inSmallLetters(part: Pattern[number]): Pattern[number] {
  if (typeof part !== "string") return part;
  return part.replaceAll("İ", "i").replaceAll("Σ", "σ").toLowerCase();
}

/** Takes the stars off a pattern's ends. */
function split(pattern: Pattern): { position: Position; core: Pattern } {
  const isStar = (part: Pattern[number] | undefined): boolean =>
    typeof part === "object" && part.kind === "many";
  const [isOpenAtStart, isOpenAtEnd] = [isStar(pattern[0]), isStar(pattern.at(-1))];
  const core = pattern.slice(isOpenAtStart ? 1 : 0, isOpenAtEnd ? -1 : undefined);
  if (isOpenAtStart) return { position: isOpenAtEnd ? "contains" : "endswith", core };
  return { position: isOpenAtEnd ? "startswith" : "equals", core };
}

function plainText(core: Pattern): string | undefined {
  return core.every((part) => typeof part === "string" && !part.includes("\0"))
    ? core.join("")
    : undefined;
}

function regexOf(core: Pattern): string {
  const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return core
    .map((part) => (typeof part === "string" ? escaped(part) : wildcards[part.kind]))
    .join("");
}

/** Sorted, since RE2 shares the starts of neighbours. */
function alternations(choices: string[]): string[] {
  const joined: string[] = [];
  for (const choice of choices.sort()) {
    const last = joined.at(-1);
    const hasRoom = last !== undefined && last.length + choice.length < mostRegexLength;
    joined.push(hasRoom ? `${joined.pop()}|${choice}` : choice);
  }
  return joined;
}
