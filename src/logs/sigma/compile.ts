import { sqlText } from "../../support/database.js";
import type { Expression, FieldTest } from "./rule.js";
import type { SourceTable } from "./source-table.js";
import { patternTests, positionTest, regexTest } from "./text-sql.js";

/** SQL, or the outcome where it is the same for every event. */
type Test = string | boolean;

/** The SQL condition for a rule's matches in a source's table, or null if no event there can match. */
export function compile(condition: Expression, table: SourceTable): string | null {
  const test = compilePart(condition, table, false);
  return test === false ? null : String(test);
}

/** Negation is carried down to the fields, because only there is it known what a missing one means. */
function compilePart(expression: Expression, table: SourceTable, isNegated: boolean): Test {
  if (expression.kind === "not") return compilePart(expression.operand, table, !isNegated);
  if ("operands" in expression) {
    const tests = expression.operands.map((operand) => compilePart(operand, table, isNegated));
    return joined((expression.kind === "and") === isNegated ? "OR" : "AND", tests);
  }
  const isPartial = table.source.isPartial === true;
  if (expression.kind === "missing") {
    const column = table.column(expression.field, "text");
    if (isNegated) return column !== null && `${column} IS NOT NULL`;
    return !isPartial && (column === null || `${column} IS NULL`);
  }
  const test = fieldTest(expression, table);
  if (!isNegated) return test ?? false;
  // SQL's NULL is the "unknown" of a partial source. Elsewhere, a missing field simply has no such value.
  if (test === null) return !isPartial;
  return isPartial ? `NOT (${test})` : `(${test}) IS NOT TRUE`;
}

function joined(operator: "AND" | "OR", tests: Test[]): Test {
  const decisive = operator === "OR";
  if (tests.includes(decisive)) return decisive;
  const open = tests.filter((test) => typeof test === "string");
  return open.length > 1 ? `(${open.join(` ${operator} `)})` : (open[0] ?? !decisive);
}

/** SQL that is NULL for an event without the field, or null if no event has it. */
function fieldTest(
  test: Exclude<FieldTest, { kind: "missing" }>,
  table: SourceTable,
): string | null {
  switch (test.kind) {
    case "text": {
      const column = table.column(test.field, test.cased ? "text" : "lower");
      return column && String(joined("OR", patternTests(column, test.anyOf, test.cased)));
    }
    case "regex": {
      const column = table.column(test.field, "text");
      return column && regexTest(column, test.source);
    }
    case "network": {
      const column = table.column(test.field, "address");
      return column && `${column} BETWEEN ${sqlText(test.first)} AND ${sqlText(test.last)}`;
    }
    case "number": {
      const column = table.column(test.field, test.timePart ? "time" : "number");
      const number = test.timePart ? `date_part(${sqlText(test.timePart)}, ${column})` : column;
      return column && `${number} ${test.operator} ${sqlText(String(test.value))}::DOUBLE`;
    }
    case "reference": {
      const form = test.cased ? "text" : "lower";
      const [column, other] = [table.column(test.field, form), table.column(test.other, form)];
      return column && other && positionTest(column, test.position, other);
    }
  }
}
