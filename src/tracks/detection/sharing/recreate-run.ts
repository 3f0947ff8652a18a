import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import type { Config } from "../../../config/schema.js";
import type { Mode, RunRequest } from "../../../engine/plan/options.js";
import { commonOptions, publicRequestOf } from "../../../engine/plan/options.js";
import type { StoredRun } from "../../../engine/run/metadata.js";
import { specOf } from "../../../engine/tool.js";
import type { PlayableTrack } from "../../../engine/track.js";
import type { DataHints, RecreatedRun } from "../../../results/sharing.js";
import { hasCaveat } from "../../../support/caveats.js";
import { UserError } from "../../../support/errors.js";
import { hashOf } from "../../../support/hash.js";
import type { JsonObject } from "../../../support/json.js";
import { counted } from "../../../support/text.js";
import { validate } from "../../../support/validate.js";
import { indexFiles } from "../corpus/layout.js";
import type { DetectionView } from "../corpus/view.js";
import { indexOfRun } from "../data.js";
import { graderOfRun } from "../grading/grader.js";
import type { DetectionRow } from "../grading/row.js";
import { buildIndex } from "../indexing/build-index.js";
import { datasetRequest, sampleDataset } from "../indexing/datasets.js";
import {
  optionsFromRecord,
  type RecordedOptions,
  recordedOptionsSchema,
} from "../indexing/recorded-options.js";
import type { DetectionRequest } from "../options.js";
import { drawSample } from "../sampling/draw-sample.js";
import { createTools } from "../tools/registry.js";
import { submitAssessment } from "../tools/submit-assessment.js";
import { type IndexManifest, openIndex, type StoredIndex } from "../truth/manifest.js";
import { captureKey, publicManifest } from "./public-form.js";

const namesSchema = z.object({
  captures: z.array(z.object({ key: z.string(), name: z.string() })),
});

function claimedReading(manifest: JsonObject | undefined): RecordedOptions | undefined {
  return validate(recordedOptionsSchema.optional(), manifest?.reading, "The data's manifest");
}

export async function findIndexFor(
  config: Config,
  { metadata, manifest: claimed }: StoredRun & { manifest?: JsonObject },
  { data: source, ...job }: DataHints,
): Promise<string> {
  const hash = metadata.dataset_hash;
  const isIndex = (path: string): boolean => existsSync(join(path, indexFiles.units));
  const named = source ?? (hasCaveat(metadata, "synthetic_data") ? sampleDataset : undefined);
  async function openOrBuild(data: string): Promise<StoredIndex> {
    if (isIndex(data)) return openIndex(data);
    // The files are read as the run's owner read them.
    const request = {
      ...(await datasetRequest(config, data)),
      ...optionsFromRecord(claimedReading(claimed)),
    };
    return buildIndex(config, request, job);
  }
  const index = named === undefined ? undefined : await openOrBuild(named);
  if (index?.manifest.dataset_hash === hash) return resolve(index.path);
  const found = source === undefined ? "" : `, and ${source} gives ${index?.manifest.dataset_hash}`;
  throw new UserError(
    `The index ${hash} isn't in ${config.paths.index_root}${found}: name the run's flow files with --data, or index them as its owner did.`,
  );
}

function requestOf({ metadata }: Pick<StoredRun, "metadata">): RunRequest & { mode: Mode } {
  return { mode: "smoke", ...publicRequestOf(commonOptions, metadata.request) };
}

export async function recreate(
  config: Config,
  run: StoredRun,
  claimed: JsonObject,
  track: PlayableTrack<DetectionRequest, DetectionView>,
): Promise<RecreatedRun<DetectionRow, DetectionView>> {
  const { suite, ablation, case_count, case_settings, sample_seed, tools_manifest_sha } =
    run.metadata;
  const { mode, limit, unitId } = requestOf(run);
  const stored = await indexOfRun(config, run);
  const index = { ...stored, manifest: withTheirNames(stored.manifest, claimed) };
  const within = (["unit", "capture"] as const).find(
    (one) =>
      hashOf([...createTools(one).all(), submitAssessment].map(specOf)) === tools_manifest_sha,
  );
  const theirs: Config = {
    ...config,
    providers: {},
    agent: { ...config.agent, default_within: within ?? config.agent.default_within },
    sampling: { ...config.sampling, sample_seed: sample_seed ?? config.sampling.sample_seed },
    privacy: { ...config.privacy, mask_addresses: case_settings.mask_addresses === true },
  };
  const notes = [
    ...(unitId === undefined
      ? await sampleNotes(config, run, index)
      : ["Its one unit was chosen, not drawn."]),
    ...(within && within !== config.agent.default_within
      ? [`Its tools looked within the ${within} by default.`]
      : []),
  ];
  // Every mode takes a prefix of one order. How long a prefix is up to the owner's config, except in `all`.
  const request = {
    suite,
    ablation,
    unitId,
    providers: [],
    mode: "all" as const,
    limit: mode === "all" ? limit : case_count,
  };
  return {
    plan: await track.plan(theirs, request, { resumed: run, dryRun: true }),
    // The same flows can be read with other options, so this copy's own don't count.
    manifest: publicManifest({ ...index.manifest, reading: claimedReading(claimed) }),
    notes,
    grader: () => graderOfRun(index, run),
  };
}

/** A data set's hash doesn't cover the names of its folders, so two copies may call a capture differently. */
function withTheirNames(manifest: IndexManifest, claimed: JsonObject): IndexManifest {
  const { captures } = validate(namesSchema, claimed, "The data's manifest");
  if (new Set(captures.map(({ name }) => name)).size < captures.length)
    throw new UserError("The data's manifest gives two captures one name.");
  const names = new Map(captures.map(({ key, name }) => [key, name]));
  return {
    ...manifest,
    captures: manifest.captures.map((capture) => ({
      ...capture,
      name: names.get(captureKey(capture)) ?? capture.name,
    })),
  };
}

async function sampleNotes(
  { sampling }: Config,
  { metadata }: StoredRun,
  index: StoredIndex,
): Promise<string[]> {
  const { mode, limit } = requestOf({ metadata });
  const { case_count, sample_seed } = metadata;
  const usual = (await drawSample(index, sampling, mode)).unitIds.length;
  const isWhole = mode === "all" && limit === undefined;
  return [
    ...(case_count === usual
      ? []
      : [`It has ${counted(case_count, "unit")}, where --mode ${mode} draws ${usual} here.`]),
    ...(isWhole || sample_seed === sampling.sample_seed
      ? []
      : [
          `Its sample has the seed ${sample_seed}, and the usual one here is ${sampling.sample_seed}.`,
        ]),
  ];
}
