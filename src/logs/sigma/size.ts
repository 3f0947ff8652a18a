import { grouped } from "../../support/text.js";
import { invalid } from "./faults.js";
import { ruleLimits } from "./limits.js";
import type { Field, FieldTest } from "./rule.js";

/** Stops at the first test past a limit: a short condition can name a long selection very many times. */
export function checkSize(tests: Iterable<FieldTest>, line: number): void {
  const fields = new Set<Field>();
  const size = { values: 0, characters: 0, fields: 0 };
  for (const test of tests) {
    fields.add(test.field);
    if (test.kind === "reference") fields.add(test.other);
    size.fields = fields.size;
    size.values += test.kind === "text" ? test.anyOf.length : 1;
    size.characters += lengthOf(test);
    for (const what of ["values", "characters", "fields"] as const) {
      if (size[what] <= ruleLimits[what]) continue;
      throw invalid(
        line,
        `The condition uses over ${grouped(ruleLimits[what])} ${what}, the limit.`,
      );
    }
  }
}

function lengthOf(test: FieldTest): number {
  if (test.kind === "regex") return test.source.length;
  if (test.kind !== "text") return 0;
  return test.anyOf
    .flat()
    .reduce((sum: number, part) => sum + (typeof part === "string" ? part.length : 1), 0);
}
