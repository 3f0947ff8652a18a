import type { Config } from "../../../../config/schema.js";
import { type Line, readLines } from "../../../../support/jsonl.js";
import type { JobOptions } from "../../../../support/log.js";
import { defaultSet } from "../../data.js";
import { findEpisodeSet } from "../../episodes/episode-set.js";
import { openWorlds } from "../../episodes/worlds.js";
import { generateEpisodes } from "../../generate/generate-episodes.js";
import { TRACE_SPLITS } from "../trace.js";
import { openTraceFolder, splitFile } from "../trace-folder.js";
import { localWorkers, runInOrder, threadsFor } from "../workers.js";
import { companyHash, FAULTS, type Fault } from "./check-lines.js";

export interface CheckOptions extends JobOptions {
  /** Evaluation sets to compare with, beside the default one. */
  episodes?: readonly string[];
  threads?: number;
}

export interface TraceCheck {
  passed: boolean;
  trace_count: number;
  /** What the data card says. */
  expected_count: number;
  /** Traces whose report proves every fact. Half of them are enough to count as solved. */
  with_all_facts: number;
  faults: Record<Fault, number>;
  /** The first few of each kind. */
  examples: { fault: Fault; path: string; line: number; message: string }[];
}

const batchSize = 48;
const examplesOfEach = 5;

/**
 * Checks that each trace uses only names it was shown, solves its episode, holds unaltered tool
 * results, and is not about an evaluation set's company.
 */
export async function checkTraces(
  config: Config,
  folder: string,
  options: CheckOptions = {},
): Promise<TraceCheck> {
  const { path, card } = openTraceFolder(folder);
  const evaluated = evaluationWorlds(config, options.episodes ?? []);
  const faults = { ungrounded: 0, unsolved: 0, unfaithful: 0, shared_world: 0 };
  const found = { trace_count: 0, expected_count: card.trace_count, with_all_facts: 0, faults };
  const examples: TraceCheck["examples"] = [];
  const batchCount = Math.ceil(card.trace_count / batchSize);
  const threads = threadsFor(config, options.threads, batchCount, options.log);

  for await (const batch of runInOrder(localWorkers("check", config, threads), batchesIn(path))) {
    options.signal?.throwIfAborted();
    for (const checked of batch) {
      found.trace_count++;
      if (checked.hasAllFacts) found.with_all_facts++;
      const set = evaluated.get(checked.company);
      if (set) checked.faults.shared_world = `shares its world with ${set}`;
      for (const fault of FAULTS) {
        const message = checked.faults[fault];
        if (message && faults[fault]++ < examplesOfEach) {
          examples.push({ fault, path: checked.path, line: checked.line, message });
        }
      }
    }
    options.onProgress?.({ done: found.trace_count, total: card.trace_count });
  }
  const passed = examples.length === 0 && found.trace_count === card.trace_count;
  return { passed, ...found, examples };
}

/** Maps the hash of each evaluation company to its set's name in messages. */
function evaluationWorlds(config: Config, references: readonly string[]): Map<string, string> {
  const companies = new Map<string, string>();
  for (const set of references.map((reference) => findEpisodeSet(config, reference))) {
    const worlds = openWorlds(set);
    const name = `the set ${set.manifest.set_hash}`;
    for (const id of worlds.ids) companies.set(companyHash(worlds.read(id)), name);
  }
  // A company doesn't depend on the size of its log, and small logs are quicker to make.
  for (const { episode } of generateEpisodes({ ...defaultSet, events: 200 })) {
    companies.set(companyHash(episode), "the default evaluation set");
  }
  return companies;
}

async function* batchesIn(folder: string): AsyncGenerator<{ path: string; lines: Line[] }> {
  for (const path of TRACE_SPLITS.map((split) => splitFile(folder, split))) {
    const lines: Line[] = [];
    for await (const line of readLines(path)) {
      if (line.text.trim() !== "") lines.push(line);
      if (lines.length === batchSize) yield { path, lines: lines.splice(0) };
    }
    if (lines.length > 0) yield { path, lines };
  }
}
