import type { Logger } from "../support/log.js";
import { exitCodes } from "./exit-codes.js";

/** The first Ctrl-C lets the attempts under way finish, since they are paid for. The second stops at once. */
export async function untilInterrupted<Result>(
  log: Logger,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const interruption = new AbortController();
  let firstAt: number | undefined;
  const interrupt = (): void => {
    // Under npm one key press arrives twice: from the terminal, and passed on by npm.
    if (firstAt !== undefined && Date.now() - firstAt > 200) process.exit(exitCodes.incomplete);
    if (firstAt === undefined)
      log.warn("Finishing the attempts under way. Press Ctrl-C again to stop at once.");
    firstAt ??= Date.now();
    interruption.abort();
  };
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  try {
    return await work(interruption.signal);
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  }
}
