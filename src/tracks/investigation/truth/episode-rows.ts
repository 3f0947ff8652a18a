import { z } from "zod";
import type { Caveat } from "../../../support/caveats.js";
import { caveatKinds, readCaveats, storeCaveats } from "../../../support/caveats.js";
import { UserError } from "../../../support/errors.js";
import { isObject, type JsonObject } from "../../../support/json.js";
import type { JobOptions } from "../../../support/log.js";
import { validate } from "../../../support/validate.js";
import type { EpisodeSet } from "../episodes/episode-set.js";
import { episodeFromRow } from "../episodes/rows/episode-from-row.js";
import { faultAt, nested, type RowContext, withoutNulls } from "../episodes/rows/loose.js";
import { readRows, splitInName, writeRows } from "../episodes/rows/row-files.js";
import { INCIDENT_TYPES } from "../vocabulary.js";
import type { AnswerKey } from "./answer-key.js";
import { keyFromRow } from "./key-from-row.js";
import { readLabelledEpisodes } from "./read-keys.js";
import type { IncomingEpisode } from "./write-set.js";

const rowFormatVersion = 1;

const plainColumns = {
  format_version: "INTEGER",
  episode_id: "VARCHAR",
  scenario_name: "VARCHAR",
  split: "VARCHAR",
  twin_id: "VARCHAR",
  evidence_is_complete: "BOOLEAN",
};

const envelopeSchema = z.object({
  format_version: z
    .number()
    .max(rowFormatVersion, "a later socbench wrote this: upgrade to read it")
    .optional(),
  caveats: z
    .array(z.string())
    .default(["The episodes were imported, and socbench has not checked their answer keys."]),
  caveat_kinds: z.array(z.enum(caveatKinds).catch("other")).optional(),
});

/** Writes a row an episode, answer key included, as `.jsonl` or `.parquet`. */
export async function exportEpisodes(
  set: EpisodeSet,
  path: string,
  job: JobOptions = {},
): Promise<void> {
  const total = set.manifest.episode_count;
  const caveats = storeCaveats(readCaveats(set.manifest));
  function* rows(): Generator<object> {
    let done = 0;
    for (const { episode, key } of readLabelledEpisodes(set)) {
      job.signal?.throwIfAborted();
      const { episode_id, scenario_name, split, twin_id, ...gold } = key;
      const { episode_id: _, ...world } = episode;
      yield {
        format_version: rowFormatVersion,
        episode_id,
        scenario_name,
        split,
        twin_id,
        ...world,
        ...gold,
        ...caveats,
      };
      job.onProgress?.({ done: ++done, total });
    }
  }
  await writeRows(path, rows(), plainColumns);
}

/** Reads what `exportEpisodes` writes, and SOC-AgentBench's rows. */
export async function* readEpisodeRows(
  paths: string[],
  job: JobOptions,
): AsyncGenerator<IncomingEpisode> {
  for (const path of paths) yield* episodesIn(path, job);
}

async function* episodesIn(path: string, job: JobOptions): AsyncGenerator<IncomingEpisode> {
  const split = splitInName(path) ?? "test";
  const warnings = new Set<string>();
  const rowOf = new Map<string, number>();
  for await (const written of readRows(path)) {
    const where = `${path}, row ${rowOf.size + 1}`;
    const warn = (message: string): void => {
      if (!warnings.has(message)) job.log?.warn(`${where}: ${message}`);
      warnings.add(message);
    };
    const context = { where, warn };
    const row = episodeRow(written, context);
    const listed = (key: string) => ({ [key]: nested(row[key], key, context) });
    const envelope = validate(
      envelopeSchema,
      { ...row, ...listed("caveats"), ...listed("caveat_kinds") },
      where,
    );
    const episode = episodeFromRow(row, context);
    const key = keyFromRow({ split, ...row }, episode, context);
    const earlier = rowOf.get(episode.episode_id);
    if (earlier)
      throw faultAt(context, "episode_id", `row ${earlier} is "${episode.episode_id}" too`);
    rowOf.set(episode.episode_id, rowOf.size + 1);
    const onKey = caveatsOf(key).map((text): Caveat => ({ kind: "labels", text }));
    yield { episode, key, caveats: [...readCaveats(envelope), ...onKey] };
  }
  if (rowOf.size === 0) throw new UserError(`${path} holds no episodes.`);
}

function episodeRow(row: unknown, { where }: RowContext): JsonObject {
  if (!isObject(row))
    throw new UserError(`${where}, isn't an object: put one episode on each line.`);
  if (["episode_id", "initial_alert", "log_corpus"].some((key) => key in row))
    return withoutNulls(row);
  throw new UserError(
    `${where}, has no episode_id, initial_alert or log_corpus: for a log, add --answer-key.`,
  );
}

export const partialEvidenceCaveat =
  "Some answer keys list only part of the evidence, so they give no evidence precision.";

function caveatsOf({
  hidden_ground_truth: { root_cause, incident_type },
  evidence_is_complete,
}: AnswerKey): string[] {
  const isForeignType =
    incident_type !== null && !INCIDENT_TYPES.some((known) => known === incident_type);
  return [
    root_cause?.category === null ? "Free-text root causes are graded by word overlap." : [],
    isForeignType ? "Some incident types are not among the report's choices." : [],
    evidence_is_complete ? [] : partialEvidenceCaveat,
  ].flat();
}
