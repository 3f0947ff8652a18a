import type { z } from "zod";
import { UserError } from "./errors.js";

/** What is wrong with a value, by key: `verdict: Invalid option…; confidence: Too big…`. */
export function describeIssues(error: z.ZodError): string {
  const described = error.issues.slice(0, 3).map(({ path, message }) => {
    return path.length > 0 ? `${path.join(".")}: ${message}` : message;
  });
  return described.join("; ");
}

/** Checks what a user wrote. `where` names the file, and the line if there is one. */
export function validate<Value>(schema: z.ZodType<Value>, value: unknown, where: string): Value {
  const result = schema.safeParse(value);
  if (!result.success) throw new UserError(`${where}: ${describeIssues(result.error)}.`);
  return result.data;
}
