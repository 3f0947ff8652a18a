import { type ChildProcessByStdio, spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import type { Socket } from "node:net";
import type { Writable } from "node:stream";

/** Kills the process groups that are still on its list when its input ends, as it does however socbench dies. */
const cleanerScript = `
const groups = new Set();
require("node:readline").createInterface({ input: process.stdin })
  .on("line", (line) => (line > 0 ? groups.add(Number(line)) : groups.delete(-line)))
  .on("close", () => groups.forEach((group) => { try { process.kill(-group, "SIGKILL"); } catch {} }));`;

const running = new Set<ProcessTree>();
let cleaner: ChildProcessByStdio<Writable, null, null> | undefined;

/** A program that leads its own process group, and all that it starts. None of them outlives socbench. */
export class ProcessTree {
  private readonly leader: number;
  private readonly mark: string;
  private readonly startTime: number;

  /** `mark` is a text that only this program's environment holds. Its descendants inherit it. */
  constructor(leader: number, mark: string) {
    this.leader = leader;
    this.mark = mark;
    this.startTime = statusOf(leader)?.startTime ?? Number.POSITIVE_INFINITY;
    running.add(this);
    tellCleaner(leader);
  }

  signal(signal: NodeJS.Signals): void {
    // Windows has no process groups.
    const group = process.platform === "win32" ? this.leader : -this.leader;
    for (const target of [group, ...this.escapedProcesses()]) {
      try {
        process.kill(target, signal);
      } catch {
        // It has ended already.
      }
    }
  }

  end(): void {
    if (!running.delete(this)) return;
    this.signal("SIGKILL");
    tellCleaner(-this.leader);
  }

  /** Those that left the group, as daemons and some MCP clients' children do. Only Linux shows them. */
  private escapedProcesses(): number[] {
    const startedLater = processIds()
      .flatMap((pid) => statusOf(pid) ?? [])
      .filter(({ startTime }) => startTime >= this.startTime);
    const members = new Set(
      startedLater.filter(
        ({ pid, session }) =>
          session === this.leader || readProc(pid, "environ").includes(this.mark),
      ),
    );
    for (const { pid } of members)
      for (const other of startedLater) if (other.parent === pid) members.add(other);
    return [...members].filter(({ group }) => group !== this.leader).map(({ pid }) => pid);
  }
}

function tellCleaner(group: number): void {
  if (!cleaner) {
    process.on("exit", () => {
      for (const tree of running) tree.end();
    });
    cleaner = spawn(process.execPath, ["-e", cleanerScript], {
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
      env: {},
      windowsHide: true,
    });
    // It is only the last resort, so a run goes on without it.
    for (const emitter of [cleaner, cleaner.stdin]) emitter.on("error", () => {});
    cleaner.unref();
    (cleaner.stdin as Socket).unref();
  }
  cleaner.stdin.write(`${group}\n`);
}

function processIds(): number[] {
  return process.platform === "linux"
    ? readdirSync("/proc").map(Number).filter(Number.isInteger)
    : [];
}

function statusOf(
  pid: number,
): Record<"pid" | "parent" | "group" | "session" | "startTime", number> | null {
  const stat = readProc(pid, "stat");
  if (stat === "") return null;
  // The fields follow the program's name, which may hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const field = (index: number): number => Number(fields[index]);
  return { pid, parent: field(1), group: field(2), session: field(3), startTime: field(19) };
}

function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "latin1");
  } catch {
    return "";
  }
}
