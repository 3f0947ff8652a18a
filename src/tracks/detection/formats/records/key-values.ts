import { splitCsvLine } from "../../../../support/input/csv.js";

const pair = /(?<![\w-])([a-z]\w*)=(?:"((?:[^"\\]|\\.)*)"|([^\s,"]*))/gi;

/**
 * The wanted keys of a line of `key=value` pairs. Spaces or commas part them, and any syslog header
 * is ignored.
 */
export function keyValues(line: string, wanted: ReadonlySet<string>): Record<string, string> {
  // FortiAnalyzer's CSV has a pair in each quoted cell.
  const isQuotedCells = /^"\w+=[^,]*","/.test(line);
  const text = isQuotedCells ? splitCsvLine(line, ",").join(" ") : line;
  const values: Record<string, string> = {};
  for (const [, key = "", quoted, bare] of text.matchAll(pair)) {
    if (wanted.has(key)) values[key] ??= quoted ?? bare ?? "";
  }
  return values;
}

/**
 * Whether a line is pairs with these keys, as opposed to JSON or a table that holds such a line in
 * one field.
 */
export function isKeyValueLine(line: string, ...keys: string[]): boolean {
  const start = /^(?:"\w+=[^,\s]*",|[^"{,]*?\b\w+=)/;
  return start.test(line.slice(0, 500)) && keys.every((key) => line.includes(`${key}=`));
}
