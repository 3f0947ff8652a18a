import { suggestion } from "../../support/suggest.js";
import { invalid, quoted, unsupported } from "./faults.js";
import { ruleLimits } from "./limits.js";
import type { Comparison, Field, Position } from "./rule.js";

export const comparisons: Record<string, Comparison> = { lt: "<", lte: "<=", gt: ">", gte: ">=" };
export const timeParts = ["minute", "hour", "day", "week", "month", "year"];
export const encodings = ["wide", "utf16le", "utf16be", "utf16"];
export const base64Forms = ["base64", "base64offset"];
const positions = ["contains", "startswith", "endswith"];

const regexFlags = ["i", "m", "s", "ignorecase", "multiline", "dotall"];

/** The modifiers that make each kind of test, and those that may go with them. `all` and `neq` go with any. */
const kinds = [
  { kind: "regex", madeBy: ["re"], takes: [...regexFlags, ...positions] },
  { kind: "network", madeBy: ["cidr"], takes: [] },
  { kind: "exists", madeBy: ["exists"], takes: [] },
  { kind: "reference", madeBy: ["fieldref"], takes: ["cased", ...positions] },
  { kind: "number", madeBy: [...Object.keys(comparisons), ...timeParts], takes: [] },
] as const;
const textModifiers = [...positions, "cased", "windash", ...encodings, ...base64Forms];
const known = [
  ...textModifiers,
  "all",
  "neq",
  ...kinds.flatMap(({ madeBy }) => madeBy),
  ...regexFlags,
];

/** A key of a selection, such as `CommandLine|contains|all`. */
export interface FieldKey {
  field: Field;
  kind: (typeof kinds)[number]["kind"] | "text";
  /** In the order written, which is the order in which they apply. */
  modifiers: string[];
  position: Position;
  line: number;
}

export function parseKey(key: string, line: number): FieldKey {
  const [name = "", ...modifiers] = key.split("|");
  checkFieldName(name, line);
  for (const [index, modifier] of modifiers.entries()) {
    if (modifier === "expand") {
      throw unsupported(
        line,
        'Placeholders ("expand") aren\'t supported: write their values into the rule.',
      );
    }
    if (!known.includes(modifier)) {
      throw invalid(
        line,
        `Unknown modifier ${quoted(modifier)}: ${suggestion(modifier.slice(0, 80), known)}.`,
      );
    }
    if (modifiers.indexOf(modifier) < index)
      throw invalid(line, `The modifier "${modifier}" is given twice.`);
  }
  for (const rivals of [positions, encodings, base64Forms, timeParts, Object.keys(comparisons)]) {
    const [first, second] = modifiers.filter((modifier) => rivals.includes(modifier));
    if (second) throw invalid(line, `The modifiers "${first}" and "${second}" can't be combined.`);
  }

  const typed = kinds.find(({ madeBy }) => madeBy.some((modifier) => modifiers.includes(modifier)));
  const allowed: string[] = [
    "all",
    "neq",
    ...(typed ? [...typed.madeBy, ...typed.takes] : textModifiers),
  ];
  const stray = modifiers.find((modifier) => !allowed.includes(modifier));
  if (stray) {
    const maker = modifiers.find((modifier) => typed?.madeBy.some((name) => name === modifier));
    throw invalid(
      line,
      `The modifier "${stray}" ${maker ? `can't be combined with "${maker}"` : 'needs "re"'}.`,
    );
  }
  const position = (modifiers.find((modifier) => positions.includes(modifier)) ??
    "equals") as Position;
  return { field: name || null, kind: typed?.kind ?? "text", modifiers, position, line };
}

export function checkFieldName(name: string, line: number): void {
  if (name.length > ruleLimits.fieldNameLength) {
    throw invalid(
      line,
      `A field's name may have ${ruleLimits.fieldNameLength} characters, and no more.`,
    );
  }
  if (/\p{Cc}/u.test(name)) throw invalid(line, "A field's name can't hold a control character.");
}

/** Such as `(?is)`, or nothing. */
export function regexFlagsOf({ modifiers }: FieldKey): string {
  const given = modifiers.filter((modifier) => regexFlags.includes(modifier));
  const letters = given.map((flag) => (flag === "dotall" ? "s" : flag[0]));
  return letters.length > 0 ? `(?${letters.join("")})` : "";
}
