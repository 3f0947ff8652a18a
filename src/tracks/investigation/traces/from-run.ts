import { join, resolve } from "node:path";
import { loadCatalogue } from "../../../attack/catalogue.js";
import type { Config } from "../../../config/schema.js";
import type { ContestantInfo } from "../../../engine/contestant.js";
import { readJournal } from "../../../engine/journal/journal-file.js";
import { finalRecords } from "../../../engine/journal/records.js";
import { findRun, runFiles, type StoredRun } from "../../../engine/run/metadata.js";
import { promptStem } from "../../../engine/run/run-folder.js";
import type { ToolSpec } from "../../../providers/provider.js";
import { UserError } from "../../../support/errors.js";
import { readJson, readText } from "../../../support/files.js";
import type { JobOptions } from "../../../support/log.js";
import { requireKnown } from "../../../support/suggest.js";
import { casesOf, type InvestigationCase, type Treatment } from "../cases.js";
import { setOfRun } from "../data.js";
import { openWorlds } from "../episodes/worlds.js";
import { gradeAttempt } from "../grading/grader.js";
import type { Split } from "../splits.js";
import { investigationTools } from "../tools/registry.js";
import { readAnswerKeys } from "../truth/read-keys.js";
import { emptyCard } from "./data-card.js";
import { preambleOf, type TraceLine, traceLineOf } from "./trace.js";
import { requireNoTraces, type TraceFolder, writeTraceFolder } from "./trace-folder.js";

export interface FromRunOptions extends JobOptions {
  out: string;
  /** The default is all that play without the answer key. */
  providers?: readonly string[];
  split?: Split | "all";
}

/**
 * Exports the attempts of a run that the grader finds solved, each with the prompt and tools that
 * it was played with.
 */
export async function tracesFromRun(
  config: Config,
  reference: string,
  options: FromRunOptions,
): Promise<TraceFolder> {
  const run = findRun(config, reference);
  const { run_id, track, dataset_hash, caveats } = run.metadata;
  if (track !== "investigation") {
    throw new UserError(
      `The run ${run_id} is of the ${track} track: name one that "socbench investigate" made.`,
    );
  }
  const authors = authorsOf(run, options.providers);
  const lines = solvedAttempts(config, run, authors, options.split ?? "all");
  const first = await lines.next();
  if (first.done) {
    const authorIds = authors.map(({ id }) => id).join(", ");
    throw new UserError(
      `${authorIds} solved none of these episodes in the run ${run_id}: there is nothing to export.`,
    );
  }
  const scripts = authors.filter(({ kind }) => kind === "scripted");
  const scripted = scripts.map(({ id }) => `${id} is a script, not a model.`);
  const overlapCaveat = `These episodes are of the set ${dataset_hash}: grade a model that learns from them on another.`;
  return writeTraceFolder(
    options.out,
    (found) => {
      const isOwn = (card: TraceFolder["card"]) => card.run_id === run_id && card.curated === null;
      requireNoTraces(options.out, found, isOwn);
      return emptyCard({
        built: null,
        run_id,
        curated: null,
        caveats: [...caveats, ...scripted, overlapCaveat],
      });
    },
    async (_card, add) => {
      add(first.value);
      for await (const line of lines) add(line);
      return true;
    },
  );
}

function authorsOf(
  { metadata }: StoredRun,
  providers: readonly string[] | undefined,
): ContestantInfo[] {
  const known = metadata.contestants.map(({ provider }) => provider);
  requireKnown("provider of this run", providers ?? [], known);
  const investigators = metadata.contestants.filter(
    ({ kind }) => kind !== "oracle" && kind !== "floor",
  );
  const authors = investigators.filter(({ provider }) => providers?.includes(provider) ?? true);
  if (authors.length > 0) return authors;
  throw new UserError(
    `The oracle and the floors don't investigate, so their attempts would teach nothing: name a run with a model, or use "socbench traces build".`,
  );
}

async function* solvedAttempts(
  config: Config,
  run: StoredRun,
  authors: readonly ContestantInfo[],
  split: Split | "all",
): AsyncGenerator<TraceLine> {
  const set = await setOfRun(config, run);
  const world = { set_hash: set.manifest.set_hash, path: resolve(set.path) };
  const cases = casesOf(openWorlds(set), loadCatalogue(config), run.metadata.request as Treatment);
  const keys = readAnswerKeys(set);
  const prompts = new Map(
    authors.map(({ id }) => {
      const stem = promptStem(run.dir, id);
      const system = readText(`${stem}.md`);
      const specs = readJson(`${stem}.tools.json`) as ToolSpec[];
      return [id, { system, specs }];
    }),
  );
  let [graded, ungraded] = [0, 0];
  for await (const record of finalRecords(readJournal(join(run.dir, runFiles.journal)))) {
    const { contestant: author, case_id } = record.started;
    const [prompt, key] = [prompts.get(author), keys.get(case_id)];
    // A poisoned case has its own id and so no key here, which keeps injected text out of training
    // data.
    if (!prompt || !key || (split !== "all" && key.split !== split)) continue;
    const work = cases.open(case_id);
    const { solved } = gradeAttempt(record, work, key);
    if (solved === null) ungraded++;
    else graded++;
    if (!solved) continue;
    const specs = prompt.specs.map((spec) => withDefence(spec, work.presentTool));
    yield traceLineOf(record, preambleOf(prompt.system, specs), key, { author, world });
  }
  if (graded === 0 && ungraded > 0) {
    throw new UserError(
      `The keys of the set ${world.set_hash} lack some gold, so no attempt counts as solved: name a run on generated episodes.`,
    );
  }
}

/** A defence may have added to a tool's description. */
function withDefence(spec: ToolSpec, present: InvestigationCase["presentTool"]): ToolSpec {
  if (!present || !investigationTools.has(spec.name)) return spec;
  const tool = { ...investigationTools.get(spec.name), description: spec.description };
  return { ...spec, description: present(tool).description };
}
