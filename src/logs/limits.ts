import { UserError } from "../support/errors.js";
import { maxLineLength, mebibyte } from "../support/input/limits.js";

/** In characters, however many lines it takes. */
export const maxEventLength = maxLineLength;

/** A Kubernetes audit record with a whole object in it nests about 20 deep. */
export const maxDepth = 64;

export function eventTooLong(where: string): UserError {
  const limit = `${maxEventLength / mebibyte} MiB`;
  return new UserError(
    `${where}, starts an event that is over the limit of ${limit}: check that the file is a log.`,
  );
}

export function nestedTooDeep(where: string): UserError {
  return new UserError(
    `${where}, is nested over ${maxDepth} deep, the limit: check that the file is a log.`,
  );
}
