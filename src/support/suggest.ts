import { closest, distance } from "fastest-levenshtein";
import { UserError } from "./errors.js";

/** Advice on a misspelt name: the nearest known name, if any is near, and the whole list. */
export function suggestion(name: string, known: readonly string[]): string {
  if (known.length === 0) return "there are none to choose from";
  const nearest = closest(name, known);
  const mostEdits = Math.max(2, nearest.length / 2);
  const isNear = distance(name, nearest) <= mostEdits || nearest.startsWith(name);
  return `${isNear ? `did you mean "${nearest}"? Choose` : "choose"} from ${known.join(", ")}`;
}

export function unknownName(kind: string, name: string, known: readonly string[]): UserError {
  return new UserError(`Unknown ${kind} "${name}": ${suggestion(name, known)}.`);
}

/** Throws for the first of the names that is not among the known ones. */
export function requireKnown(
  kind: string,
  names: readonly string[],
  known: readonly string[],
): void {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw unknownName(kind, unknown, known);
}
