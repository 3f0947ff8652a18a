import { grouped } from "../../support/text.js";
import { parseConditions } from "./condition.js";
import { invalid, quoted, RuleError, unsupported } from "./faults.js";
import { ruleLimits } from "./limits.js";
import { sourcesOf } from "./log-sources.js";
import {
  type Expression,
  type Level,
  levels,
  type RuleFault,
  type SigmaRule,
  testsOf,
} from "./rule.js";
import { parseSelection } from "./selection.js";
import { checkSize } from "./size.js";
import {
  type Entry,
  itemsOf,
  type Mapping,
  readDocuments,
  type Tree,
  textAt,
  textsAt,
} from "./yaml-tree.js";

export interface ParsedRules {
  rules: SigmaRule[];
  faults: RuleFault[];
}

const fileTooLong = `The text is over ${grouped(ruleLimits.fileLength / 1024)} KiB long, the limit.`;

/**
 * The rules in a YAML text, and the faults of those that can't run. It doesn't throw, whatever the text. A regular
 * expression's syntax is checked later, by `matchRules` or `checkRules`.
 */
export function parseRules(text: string, file = "rule"): ParsedRules {
  const parsed: ParsedRules = { rules: [], faults: [] };
  const documents =
    text.length > ruleLimits.fileLength ? [invalid(1, fileTooLong)] : readDocuments(text);
  if (documents.length === 0)
    documents.push(invalid(1, "There is no rule here: the text is empty."));
  const maps = documents.filter((tree) => tree.kind === "map");
  const neighbours = {
    action: maps.find(({ entries }) => entries.has("action"))?.entries.get("action"),
    correlated: new Set(maps.flatMap(correlatedNames)),
  };
  for (const document of documents) {
    const reader = new RuleReader(file);
    const rule = reader.attempt(() => reader.read(document, neighbours));
    if (rule && reader.errors.length === 0) parsed.rules.push(rule);
    for (const { kind, line, message } of reader.errors.sort((a, b) => a.line - b.line)) {
      parsed.faults.push({ kind, file, line, title: reader.title, message });
    }
  }
  return parsed;
}

/** What the other documents of a file say of a rule. */
interface Neighbours {
  action: Entry | undefined;
  correlated: Set<string | null>;
}

/** The rules that a correlation builds on give no matches of their own, unless it says `generate: true`. */
function correlatedNames(document: Mapping): string[] {
  const correlation = document.entries.get("correlation")?.value;
  if (correlation?.kind !== "map") return [];
  const generate = correlation.entries.get("generate") ?? document.entries.get("generate");
  const names = correlation.entries.get("rules");
  if (!names || (generate?.value.kind === "scalar" && generate.value.value === true)) return [];
  return itemsOf(names.value).flatMap((name) => (name.kind === "scalar" ? [name.text] : []));
}

/** Reads one document, and goes on after a fault where it can, so that all are reported at once. */
class RuleReader {
  readonly errors: RuleError[] = [];
  title: string | null = null;

  constructor(private readonly file: string) {}

  attempt<Result>(read: () => Result): Result | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof RuleError)) throw error;
      this.errors.push(error);
      return undefined;
    }
  }

  read(rule: Tree | RuleError, neighbours: Neighbours): SigmaRule | undefined {
    if (rule instanceof RuleError) throw rule;
    if (rule.kind !== "map")
      throw invalid(rule.line, 'A rule is a map with "title", "logsource" and "detection".');
    const title = textAt(rule, "title");
    this.title = title;
    refuseOtherDocuments(rule, neighbours);
    if (title === null) this.errors.push(invalid(rule.line, 'The rule has no "title".'));
    const metadata = this.attempt(() => metadataOf(rule));
    const sources = this.attempt(() => sourcesOf(...section(rule, "logsource")));
    const condition = this.attempt(() => this.detection(...section(rule, "detection")));
    if (title === null || !metadata || !sources || !condition) return undefined;
    return { ...metadata, title, file: this.file, line: rule.line, sources, condition };
  }

  private detection({ entries }: Mapping, line: number): Expression {
    const timeframe = entries.get("timeframe");
    if (timeframe)
      throw unsupported(timeframe.line, 'Aggregations over a "timeframe" aren\'t supported.');
    if (entries.size - 1 > ruleLimits.selections) {
      throw invalid(
        line,
        `The rule has over ${grouped(ruleLimits.selections)} selections, the limit.`,
      );
    }
    const selections = new Map<string, Expression>();
    for (const [name, { value }] of entries) {
      if (name === "condition") continue;
      // A faulty selection keeps its name, so that the condition can still be checked.
      selections.set(
        name,
        this.attempt(() => parseSelection(value)) ?? { kind: "or", operands: [] },
      );
    }
    const written = entries.get("condition");
    const items = written ? itemsOf(written.value) : [];
    const conditions = items.filter((item) => item.kind === "scalar");
    if (!written || conditions.length === 0 || conditions.length < items.length) {
      throw invalid(
        written?.line ?? line,
        '"detection" needs a "condition", such as "selection and not filter".',
      );
    }
    const condition = parseConditions(conditions, selections);
    checkSize(testsOf(condition), written.line);
    return condition;
  }
}

function refuseOtherDocuments(rule: Mapping, { action, correlated }: Neighbours): void {
  const correlation = rule.entries.get("correlation");
  if (correlation) throw unsupported(correlation.line, "Correlations aren't supported.");
  const filter = rule.entries.get("filter");
  if (filter && !rule.entries.has("detection")) {
    throw unsupported(
      filter.line,
      "Filter documents aren't supported: the rules that this one names run without it.",
    );
  }
  if (action)
    throw unsupported(
      rule.line,
      `Collections of rules, with "action" (line ${action.line}), aren't supported.`,
    );
  if (correlated.has(textAt(rule, "name")) || correlated.has(textAt(rule, "id"))) {
    throw unsupported(
      rule.line,
      "This rule only feeds a correlation in its file, and those aren't supported.",
    );
  }
  const taxonomy = textAt(rule, "taxonomy") ?? "sigma";
  if (taxonomy !== "sigma") {
    throw unsupported(
      lineOf(rule, "taxonomy"),
      `The taxonomy ${quoted(taxonomy)} isn't supported: only "sigma" is.`,
    );
  }
}

function metadataOf(
  rule: Mapping,
): Pick<SigmaRule, "id" | "level" | "status" | "author" | "tags" | "techniques"> {
  const level = (textAt(rule, "level")?.toLowerCase() ?? null) as Level | null;
  if (level !== null && !levels.includes(level)) {
    throw invalid(
      lineOf(rule, "level"),
      `Unknown level ${quoted(level)}: choose from ${levels.join(", ")}.`,
    );
  }
  const tags = textsAt(rule, "tags");
  const techniques = tags.flatMap(
    (tag) => /^attack\.(t\d{4}(?:\.\d{3})?)$/i.exec(tag)?.[1]?.toUpperCase() ?? [],
  );
  return {
    id: textAt(rule, "id"),
    level,
    status: textAt(rule, "status"),
    author: textsAt(rule, "author").join(", ") || null,
    tags,
    techniques: [...new Set(techniques)],
  };
}

function lineOf(rule: Mapping, key: string): number {
  return rule.entries.get(key)?.line ?? rule.line;
}

function section(rule: Mapping, key: string): [content: Mapping, line: number] {
  const entry = rule.entries.get(key);
  if (!entry) throw invalid(rule.line, `The rule has no "${key}".`);
  if (entry.value.kind !== "map")
    throw invalid(entry.line, `"${key}" must be a map of keys and values.`);
  return [entry.value, entry.line];
}
