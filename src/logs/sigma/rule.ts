import type { EventSource } from "./log-sources.js";

export const levels = ["informational", "low", "medium", "high", "critical"] as const;
export type Level = (typeof levels)[number];

export interface SigmaRule {
  id: string | null;
  title: string;
  level: Level | null;
  status: string | null;
  author: string | null;
  tags: string[];
  /** The ATT&CK ids among the tags, such as `T1003.001`, as the rule gives them: some may be revoked. */
  techniques: string[];
  file: string;
  /** Where the rule starts, since a file may hold several. */
  line: number;
  /** The events that its `logsource` stands for. */
  sources: EventSource[];
  condition: Expression;
}

/** Why a rule gives no matches. */
export interface RuleFault {
  /** It isn't Sigma; it is Sigma that socbench doesn't run; or it was stopped as it ran. */
  kind: "invalid" | "unsupported" | "failed";
  file: string;
  line: number;
  /** The rule's, if it could be read. */
  title: string | null;
  message: string;
}

export type Expression =
  { kind: "and" | "or"; operands: Expression[] } | { kind: "not"; operand: Expression } | FieldTest;

/** A field's name, or null for a search of the whole event. */
export type Field = string | null;

export type FieldTest =
  | { kind: "text"; field: Field; anyOf: Pattern[]; cased: boolean }
  | { kind: "regex"; field: Field; source: string; line: number }
  | { kind: "missing"; field: string }
  | { kind: "network"; field: string; first: string; last: string }
  | { kind: "number"; field: string; operator: Comparison; value: number; timePart: string | null }
  | { kind: "reference"; field: string; other: string; position: Position; cased: boolean };

export type Comparison = "=" | "<" | "<=" | ">" | ">=";
export type Position = "equals" | "contains" | "startswith" | "endswith";

/** Plain text and wildcards, to be matched against a whole value. A `dash` is any that starts a flag. */
export type Pattern = (string | Wildcard)[];
export interface Wildcard {
  kind: "many" | "one" | "dash";
}

/** The tests in an expression, as often as it uses them. */
export function* testsOf(expression: Expression): Generator<FieldTest> {
  if ("operands" in expression) for (const operand of expression.operands) yield* testsOf(operand);
  else if (expression.kind === "not") yield* testsOf(expression.operand);
  else yield expression;
}

export function combine(kind: "and" | "or", operands: Expression[]): Expression {
  return operands.length === 1 ? (operands[0] as Expression) : { kind, operands };
}

/** A rule with no level is below them all. */
export function isAtLeast({ level }: SigmaRule, least: Level): boolean {
  return level !== null && levels.indexOf(level) >= levels.indexOf(least);
}
