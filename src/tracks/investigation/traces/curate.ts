import { closeSync, openSync, readSync } from "node:fs";
import { compareText, groupBy } from "../../../support/collections.js";
import { UserError } from "../../../support/errors.js";
import { readLines } from "../../../support/jsonl.js";
import type { JobOptions } from "../../../support/log.js";
import { Random } from "../../../support/random.js";
import { counted } from "../../../support/text.js";
import { emptyCard } from "./data-card.js";
import { isNearDuplicate, minHashOf } from "./near-duplicates.js";
import { parseTrace, TRACE_SPLITS, type Trace, type TraceSplit } from "./trace.js";
import {
  openTraceFolder,
  readCard,
  requireNoTraces,
  splitFile,
  type TraceFolder,
  writeTraceFolder,
} from "./trace-folder.js";

export interface CurateOptions extends JobOptions {
  out: string;
  /** Fewer come out if fewer qualify. */
  count?: number;
  /** Of the estimate in each trace's `meta`. */
  maxTokens?: number;
  seed?: string | number;
}

/** Where a trace lies, and what it is balanced by. */
interface Candidate {
  split: TraceSplit;
  offset: number;
  length: number;
  isAttack: boolean;
  scenario: string;
  cause: string;
}

/** Picks as many attacks as false alarms, spread evenly over scenarios and their root causes. */
export async function curateTraces(source: string, options: CurateOptions): Promise<TraceFolder> {
  const { out, count = 10_000, maxTokens = null, log } = options;
  const { path, card } = openTraceFolder(source);
  const isOwn = ({ curated }: TraceFolder["card"]): boolean => curated !== null;
  requireNoTraces(out, readCard(out), isOwn);
  const { candidates, total, shortest } = await findCandidates(path, card.trace_count, options);
  if (candidates.length === 0) {
    throw new UserError(
      total === 0
        ? `${source} holds no traces.`
        : `No trace in ${source} fits --max-tokens ${maxTokens}: the shortest has ${shortest}. Build with --terse and --rows for shorter ones.`,
    );
  }
  const curated = {
    from: total,
    max_tokens: maxTokens,
    too_long: total - candidates.length,
    near_duplicates: 0,
  };
  const random = new Random("curate", String(options.seed ?? 7));

  function* distinct(same: Candidate[]): Generator<Candidate> {
    const kept: Uint32Array[] = [];
    for (const candidate of random.shuffled(same)) {
      const sketch = minHashOf(JSON.parse(textAt(path, candidate)) as Trace);
      if (kept.some((other) => isNearDuplicate(sketch, other))) {
        curated.near_duplicates++;
        continue;
      }
      kept.push(sketch);
      yield candidate;
    }
  }
  const byGroup = (
    items: Candidate[],
    key: "scenario" | "cause",
    pick: (group: Candidate[]) => Iterator<Candidate>,
  ) => {
    const groups = [...groupBy(items, (item) => item[key])].sort(([a], [b]) => compareText(a, b));
    return roundRobin(random.shuffled(groups).map(([, group]) => pick(group)));
  };
  const verdictGroups = [...groupBy(candidates, ({ isAttack }) => isAttack).values()];
  const byVerdict = verdictGroups.map((sameVerdict) =>
    byGroup(sameVerdict, "scenario", (scenario) => byGroup(scenario, "cause", distinct)),
  );

  const picked: Candidate[] = [];
  const folder = await writeTraceFolder(
    out,
    (found) => {
      requireNoTraces(out, found, isOwn);
      return emptyCard({ ...card, curated });
    },
    async (written, add) => {
      while (written.trace_count < count) {
        const picks = byVerdict.flatMap((sameVerdict) => sameVerdict.next().value ?? []);
        // Once one verdict runs out, more of the other would teach a model to guess it.
        if (picks.length < byVerdict.length) break;
        for (const pick of picks.slice(0, count - written.trace_count)) {
          picked.push(pick);
          const text = textAt(path, pick);
          add({ split: pick.split, meta: (JSON.parse(text) as Trace).meta, text });
        }
      }
      return true;
    },
  );
  const { trace_count, by_root_cause, by_scenario } = folder.card;
  if (trace_count < count) {
    log?.warn(
      `Only ${counted(trace_count, "trace")} qualified: build more, or raise --max-tokens.`,
    );
  }
  const absent = [
    ...Object.keys(card.by_verdict).filter((name) => !(name in folder.card.by_verdict)),
    ...Object.keys(card.by_scenario).filter((name) => !(name in by_scenario)),
    ...Object.keys(card.by_root_cause).filter((name) => !(name in by_root_cause)),
  ];
  if (absent.length > 0) log?.warn(`The slice has no trace of ${absent.join(", ")}.`);
  const skewed = unbalancedScenarios(picked);
  if (skewed.length > 0) {
    const names = skewed.join(", ");
    log?.warn(`One verdict prevails in ${names}, so a model can learn it from the alert alone.`);
  }
  return folder;
}

/**
 * The scenarios with over twice as many of one verdict.
 * A token limit causes this, since attacks take longer to prove.
 */
function unbalancedScenarios(picked: readonly Candidate[]): string[] {
  return [...groupBy(picked, ({ scenario }) => scenario)]
    .flatMap(([scenario, own]) => {
      const attacks = own.filter(({ isAttack }) => isAttack).length;
      const rest = own.length - attacks;
      return Math.max(attacks, rest) > 2 * Math.min(attacks, rest) + 1
        ? `${scenario} (${attacks} of ${own.length} are attacks)`
        : [];
    })
    .sort(compareText);
}

async function findCandidates(
  folder: string,
  expected: number,
  { maxTokens, onProgress }: CurateOptions,
) {
  const found = { candidates: [] as Candidate[], total: 0, shortest: Number.POSITIVE_INFINITY };
  for (const split of TRACE_SPLITS) {
    const path = splitFile(folder, split);
    let offset = 0;
    for await (const line of readLines(path)) {
      const length = Buffer.byteLength(line.text);
      if (line.text.includes("\ufffd") && !matchesFile(folder, split, offset, line.text)) {
        throw new UserError(
          `${path}, line ${line.number}, is not UTF-8: save the file as UTF-8, or build it afresh.`,
        );
      }
      if (line.text.trim() !== "") {
        const { meta } = parseTrace(path, line);
        const { tokens, is_true_positive: isAttack, scenario, root_cause } = meta;
        const candidate = { split, offset, length, isAttack, scenario, cause: root_cause ?? "" };
        if (maxTokens === undefined || tokens <= maxTokens) found.candidates.push(candidate);
        found.shortest = Math.min(found.shortest, tokens);
        found.total++;
        onProgress?.({ done: found.total, total: expected });
      }
      offset += length + 1;
    }
  }
  return found;
}

/**
 * A byte that isn't UTF-8 is decoded to three bytes, which would shift the offset of every later
 * trace.
 */
function matchesFile(folder: string, split: TraceSplit, offset: number, text: string): boolean {
  const bytes = Buffer.from(text);
  return bytes.equals(bytesAt(folder, { split, offset, length: bytes.length }));
}

type Location = Pick<Candidate, "split" | "offset" | "length">;

function bytesAt(folder: string, { split, offset, length }: Location): Buffer {
  const bytes = Buffer.alloc(length);
  const file = openSync(splitFile(folder, split), "r");
  try {
    readSync(file, bytes, { position: offset });
    return bytes;
  } finally {
    closeSync(file);
  }
}

function textAt(folder: string, candidate: Candidate): string {
  return bytesAt(folder, candidate).toString().trim();
}

/** One item of each in turn, going on without those that run out. */
function* roundRobin<Item>(sources: Iterator<Item>[]): Generator<Item, undefined> {
  for (let source = sources.shift(); source; source = sources.shift()) {
    const next = source.next();
    if (next.done) continue;
    sources.push(source);
    yield next.value;
  }
}
