import { invalid, quoted, unsupported } from "./faults.js";
import {
  base64Forms,
  checkFieldName,
  comparisons,
  encodings,
  type FieldKey,
  parseKey,
  regexFlagsOf,
  timeParts,
} from "./modifiers.js";
import { networkRange } from "./networks.js";
import {
  atPosition,
  base64AtOffsets,
  bytesOf,
  parsePattern,
  spellingsOf,
  withAnyDash,
} from "./patterns.js";
import { combine, type Expression, type Pattern } from "./rule.js";
import { itemsOf, type Scalar, type Tree } from "./yaml-tree.js";

/** A map's entries must all hold. Of a list's maps or keywords, one must. */
export function parseSelection(tree: Tree): Expression {
  if (tree.kind === "map") {
    if (tree.entries.size === 0) throw invalid(tree.line, "This selection is empty.");
    const tests = [...tree.entries].map(([key, { line, value }]) =>
      parseEntry(parseKey(key, line), value),
    );
    return combine("and", tests);
  }
  const items = itemsOf(tree);
  if (items.every(({ kind }) => kind === "scalar"))
    return parseEntry(parseKey("", tree.line), tree);
  const nested = items.find(({ kind }) => kind === "list");
  if (nested)
    throw invalid(nested.line, "A selection's list holds maps or keywords, not other lists.");
  return combine("or", items.map(parseSelection));
}

function parseEntry(key: FieldKey, tree: Tree): Expression {
  const values = itemsOf(tree).map((value) => {
    if (value.kind === "scalar") return value;
    throw invalid(value.line, `A value must be text, a number or null, not a ${value.kind}.`);
  });
  if (values.length === 0) throw invalid(key.line, "This list of values is empty.");
  const tests = values.map((value) => testOf(key, value));
  const test = key.modifiers.includes("all") ? combine("and", tests) : anyOf(tests);
  return key.modifiers.includes("neq") ? { kind: "not", operand: test } : test;
}

/** One field's patterns become one test, which can look for them all in one pass. */
function anyOf(tests: Expression[]): Expression {
  const texts = tests.filter((test) => test.kind === "text");
  const others = tests.filter((test) => test.kind !== "text");
  const merged = texts
    .slice(0, 1)
    .map((first) => ({ ...first, anyOf: texts.flatMap((test) => test.anyOf) }));
  return combine("or", [...merged, ...others]);
}

function testOf(key: FieldKey, scalar: Scalar): Expression {
  const { field, kind, modifiers, position } = key;
  const { text, value, line } = scalar;
  const cased = modifiers.includes("cased");
  if (value === null) {
    if (field === null) throw invalid(key.line, "This selection or keyword is empty.");
    if (modifiers.every((modifier) => modifier === "neq")) return { kind: "missing", field };
    throw invalid(key.line, `${quoted(field)} has modifiers but no value.`);
  }
  if (field === null && (position === "startswith" || position === "endswith")) {
    throw unsupported(
      key.line,
      `A keyword is looked for anywhere in an event: "${position}" needs a field.`,
    );
  }
  if (kind === "text") return { kind, field, anyOf: patternsOf(key, scalar), cased };
  if (kind === "regex") return { kind, field, source: regexOf(key, scalar), line };
  if (field === null)
    throw invalid(key.line, `${quoted(modifiers.join("|"))} needs a field's name before it.`);

  switch (kind) {
    case "exists": {
      if (!/^(true|false)$/i.test(text))
        throw invalid(line, `"exists" takes true or false, not ${quoted(text)}.`);
      const missing: Expression = { kind: "missing", field };
      return /true/i.test(text) ? { kind: "not", operand: missing } : missing;
    }
    case "network": {
      const range = networkRange(text);
      if (!range)
        throw invalid(line, `${quoted(text)} is no network, such as 10.0.0.0/8 or fe80::/10.`);
      return { kind, field, ...range };
    }
    case "reference":
      if (!/^[^*?]+$/.test(text))
        throw invalid(line, '"fieldref" takes the name of a field, with no wildcard.');
      checkFieldName(text, line);
      return { kind, field, other: text, position, cased };
    case "number": {
      const number = text.trim() === "" ? Number.NaN : Number(text);
      if (!Number.isFinite(number))
        throw invalid(line, `${quoted(text)} is no number to compare with.`);
      const operator = modifiers.map((modifier) => comparisons[modifier]).find(Boolean) ?? "=";
      const timePart = modifiers.find((modifier) => timeParts.includes(modifier)) ?? null;
      return { kind, field, operator, value: number, timePart };
    }
  }
}

function patternsOf(
  { field, modifiers, position, line: keyLine }: FieldKey,
  { text, value, line }: Scalar,
): Pattern[] {
  let patterns = [parsePattern(text)];
  // YAML reads an unquoted 0x10 as 16, and the author may mean either.
  const isHex = typeof value === "number" && text.startsWith("0x");
  if (isHex && position === "equals" && field !== null) patterns.push([BigInt(text).toString()]);

  let encoding: string | undefined;
  for (const modifier of modifiers) {
    if (modifier === "windash") patterns = patterns.map(withAnyDash);
    else if (modifier === position)
      patterns = patterns.map((pattern) => atPosition(pattern, position));
    else if (encodings.includes(modifier)) encoding = modifier;
    else if (base64Forms.includes(modifier)) {
      const plain = patterns.flatMap((pattern) => spellingsOf(pattern, line));
      const bytes = plain.map((spelling) => bytesOf(spelling, encoding));
      const encoded = bytes.flatMap((each) =>
        modifier === "base64" ? each.toString("base64") : base64AtOffsets(each),
      );
      if (encoded.includes(""))
        throw invalid(line, `${quoted(text)} is too short for "${modifier}".`);
      patterns = encoded.map((each) => [each]);
      encoding = undefined;
    }
  }
  if (encoding)
    throw unsupported(
      keyLine,
      `"${encoding}" gives bytes, so "base64" or "base64offset" must follow it.`,
    );
  return field === null ? patterns.map((pattern) => atPosition(pattern, "contains")) : patterns;
}

function regexOf(key: FieldKey, { text, line }: Scalar): string {
  // Escapes and classes are matched too, so that what lies within them is passed over.
  for (const [piece] of text.matchAll(/\\.|\[\^?\]?(?:\\.|[^\\\]])*\]?|\(\?(?:<?[=!]|>)/gs)) {
    if (!/^(\(|\\[1-9k])/.test(piece)) continue;
    const missing = "Sigma's regular expressions have no lookaround, atomic group or backreference";
    throw unsupported(line, `${missing}, such as "${piece}".`);
  }
  const flags = regexFlagsOf(key);
  if (key.position === "startswith") return `${flags}^(?:${text})`;
  return key.position === "endswith" ? `${flags}(?:${text})$` : flags + text;
}
