import { QueryError, type QueryProcess } from "../table/query-process.js";
import { causeOf, failureOf } from "./faults.js";
import { type RuleFault, type SigmaRule, testsOf } from "./rule.js";
import { regexTest } from "./text-sql.js";

/** The first of a rule's regular expressions that RE2 refuses. Only RE2 knows what it accepts, so it is asked. */
export async function regexFault(
  events: QueryProcess,
  rule: SigmaRule,
): Promise<RuleFault | undefined> {
  let suspects = [...new Set(testsOf(rule.condition))].filter((test) => test.kind === "regex");
  let error = suspects.length > 0 ? await errorOf(events, suspects) : undefined;
  if (error === undefined) return undefined;
  // Halving finds it in few queries, however many there are.
  while (suspects.length > 1 && isRefusal(error)) {
    const half = suspects.slice(0, suspects.length / 2);
    const halfError = await errorOf(events, half);
    suspects = halfError === undefined ? suspects.slice(half.length) : half;
    error = halfError ?? error;
  }
  if (!isRefusal(error)) return failureOf(error, rule);
  const message = `This regular expression can't be used: ${causeOf(error)}.`;
  return {
    kind: "invalid",
    file: rule.file,
    line: suspects[0]?.line ?? rule.line,
    title: rule.title,
    message,
  };
}

function errorOf(events: QueryProcess, regexes: { source: string }[]): Promise<unknown> {
  const tests = regexes.map(({ source }) => regexTest("''", source));
  return events.query(`SELECT [${tests.join(", ")}]`, 1).then(
    () => undefined,
    (error: unknown) => error,
  );
}

function isRefusal(error: unknown): error is QueryError {
  return error instanceof QueryError && error.kind === "invalid";
}
