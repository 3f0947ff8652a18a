/**
 * An error that the user can fix.
 * Its message names the file, line or key, the cause, and what to do.
 */
export class UserError extends Error {
  override readonly name = "UserError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  if (!(error instanceof Error && "code" in error)) return undefined;
  return typeof error.code === "string" ? error.code : undefined;
}

/** Work that had to stop, such as for a full disk, and can be resumed. */
export class IncompleteError extends Error {
  override readonly name = "IncompleteError";
}
