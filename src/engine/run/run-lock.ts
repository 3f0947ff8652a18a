import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join, resolve } from "node:path";
import { UserError } from "../../support/errors.js";
import { isAlive } from "../../support/process.js";

const lockName = /^\.lock\.(?<pid>\d+)\.(?<host>.*)$/;
const heldHere = new Set<string>();

/**
 * Keeps two processes out of one run. Each announces itself with a file before it looks for others, so two that
 * start together can't both miss the other, and a file left by a killed process needs no timeout to be seen as stale.
 */
export async function withRunLock<Result>(
  dir: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const host = encodeURIComponent(hostname());
  const own = resolve(dir, `.lock.${process.pid}.${host}`);
  if (heldHere.has(own))
    throw new UserError(`The run in ${dir} is in use by this process: wait for it to end.`);
  writeFileSync(own, "");
  heldHere.add(own);
  try {
    for (const name of readdirSync(dir)) {
      const holder = lockName.exec(name)?.groups;
      if (!holder || resolve(dir, name) === own) continue;
      if (holder.host !== host || isAlive(Number(holder.pid))) {
        throw new UserError(
          `The run in ${dir} is in use by process ${holder.pid} on ${holder.host}: wait for it, or if it is gone, delete ${join(dir, name)}.`,
        );
      }
      rmSync(join(dir, name), { force: true });
    }
    return await work();
  } finally {
    heldHere.delete(own);
    rmSync(own, { force: true });
  }
}

/** Whether a process is at work on the run. One on another machine can't be asked, and is taken to be. */
export function isLocked(dir: string): boolean {
  const host = encodeURIComponent(hostname());
  return readdirSync(dir).some((name) => {
    const holder = lockName.exec(name)?.groups;
    return holder !== undefined && (holder.host !== host || isAlive(Number(holder.pid)));
  });
}
