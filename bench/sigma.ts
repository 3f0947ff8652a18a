import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { readEvents } from "../src/logs/read-events.js";
import { loadRules } from "../src/logs/sigma/load-rules.js";
import { matchEvents } from "../src/logs/sigma/match-logs.js";
import type { RuleResult } from "../src/logs/sigma/match-rules.js";
import type { SourceEvent } from "../src/logs/source-event.js";
import { JsonlWriter } from "../src/support/jsonl.js";
import { packagePath } from "../src/support/package-files.js";
import { withScratch } from "../src/support/scratch.js";
import { type BenchRow, whole } from "./bench-row.js";

const eventCount = 100_000;
const python = process.env.SOCBENCH_PYTHON || packagePath(".venv", "bin", "python");
const shared = (...parts: string[]): string => packagePath("..", "shared", "data", ...parts);

interface SqliteResult {
  seconds: { convert: number; load: number; run: number };
  /** By the rule's file. */
  matches: Record<string, number[]>;
}

/** Unpacks one folder of a mirrored repository. */
function unpack(archive: string, repository: string, folder: string, scratch: string): string {
  const path = shared("mirror", `${archive}.tar.xz`);
  execFileSync("tar", ["-xf", path, "-C", scratch, "--wildcards", `*/${folder}/*`]);
  const [commit = ""] = readdirSync(join(scratch, repository));
  return join(scratch, repository, commit, folder);
}

/** All of the recorded attacks, and then ordinary use. */
async function readCorpus(scratch: string): Promise<SourceEvent[]> {
  const ordinary = unpack("atomic-evtx", "arniki/atomic-evtx", "benign_activity_logs", scratch);
  const events: SourceEvent[] = [];
  for (const path of [shared("incidents", "recordings"), ordinary]) {
    for await (const event of readEvents(path, {
      include: (file) => !file.endsWith("answer-key.json"),
    })) {
      if (event.event_code !== null && events.push(event) === eventCount) return events;
    }
  }
  throw new Error(`The shared data has only ${events.length} Windows events.`);
}

/** Of this process and its ended children. Node doesn't tell the latter, so this needs Linux. */
function cpuSeconds(): number {
  const afterName = readFileSync("/proc/self/stat", "utf8").replace(/^.*\) /, "");
  const ticks = afterName.split(" ").slice(11, 15);
  return ticks.reduce((sum, count) => sum + Number(count), 0) / 100;
}

async function timed<Result>(work: () => Promise<Result>): Promise<[Result, seconds: number]> {
  const start = cpuSeconds();
  const result = await work();
  // A child's time counts only once it has ended.
  await sleep(3000);
  return [result, cpuSeconds() - start];
}

/** pySigma's Sysmon pipeline runs no `process_creation` rule on event 4688, so those matches are counted apart. */
function agreement(results: RuleResult[], theirs: SqliteResult, events: SourceEvent[]): string {
  const counts = { both: 0, audit: 0, onlyOurs: 0, onlyTheirs: 0 };
  for (const { rule, eventIds, fault } of results) {
    if (fault) throw new Error(`${fault.file}: ${fault.message}`);
    if (!theirs.matches[rule.file]) continue;
    const remaining = new Set(theirs.matches[rule.file]);
    const readsAudit = rule.sources.some((source) => source.isProcessAudit);
    for (const id of eventIds) {
      if (remaining.delete(id)) counts.both++;
      else if (readsAudit && events[id - 1]?.event_code === 4688) counts.audit++;
      else counts.onlyOurs++;
    }
    counts.onlyTheirs += remaining.size;
  }
  const ours = `${counts.audit} only ours in event 4688, ${counts.onlyOurs} only ours elsewhere`;
  return `${whole(counts.both)} in both, ${counts.onlyTheirs} only pySigma's, ${ours}`;
}

/** SigmaHQ's Windows rules over the same events, here and as pySigma's SQL in SQLite, by CPU time. */
export function benchSigma(): Promise<BenchRow[]> {
  return withScratch(async (scratch) => {
    const folder = unpack("sigma", "SigmaHQ/sigma", "rules/windows", scratch);
    const events = await readCorpus(scratch);
    const lines = new JsonlWriter(join(scratch, "fields.jsonl"));
    for (const { fields } of events) lines.write(fields);
    lines.close();

    const [{ rules }, parseSeconds] = await timed(() => loadRules([folder]));
    const [results, matchSeconds] = await timed(() => matchEvents(events, rules));
    const rows: BenchRow[] = [
      {
        work: `Read ${whole(rules.length)} rules`,
        measured: `${parseSeconds.toFixed(1)} s`,
        target: "none",
      },
      {
        work: `Load and match ${whole(eventCount)} events`,
        measured: `${matchSeconds.toFixed(1)} s`,
        target: "none",
      },
    ];
    for (const isIndexed of [false, true]) {
      const args = [
        packagePath("bench", "sigma-sqlite.py"),
        folder,
        lines.path,
        ...(isIndexed ? ["--index"] : []),
      ];
      const theirs = JSON.parse(
        execFileSync(python, args, { encoding: "utf8", maxBuffer: 2 ** 28 }),
      ) as SqliteResult;
      const { convert, load, run } = theirs.seconds;
      const steps = `convert ${convert.toFixed(1)} s, load ${load.toFixed(1)} s, match ${run.toFixed(1)} s`;
      const ratio = ((load + run) / matchSeconds).toFixed(1);
      const work = `pySigma's ${whole(Object.keys(theirs.matches).length)} rules in SQLite`;
      rows.push({
        work: isIndexed ? `${work}, with an index on EventID` : work,
        measured: `${steps}; ${ratio} × our time to load and match`,
        target: isIndexed ? "none" : "5 ×",
      });
      if (isIndexed)
        rows.push({
          work: "Matches",
          measured: agreement(results, theirs, events),
          target: "none",
        });
    }
    return rows;
  });
}
