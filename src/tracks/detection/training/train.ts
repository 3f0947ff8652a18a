import { join } from "node:path";
import type { Config } from "../../../config/schema.js";
import { UserError } from "../../../support/errors.js";
import { writeJson } from "../../../support/files.js";
import { type JobOptions, silent } from "../../../support/log.js";
import { Random } from "../../../support/random.js";
import { unknownName } from "../../../support/suggest.js";
import { chooseIndex } from "../data.js";
import { floors } from "../detectors/floors.js";
import { scorerOf } from "../detectors/learned/flow-model.js";
import { loadLearnedDetector } from "../detectors/learned/learned-detector.js";
import {
  checksumOf,
  type LearnedName,
  learnedNames,
  type Mode,
  type ModelDescription,
  modelFiles,
  modes,
  type StoredModel,
  writeModel,
} from "../detectors/learned/model-file.js";
import { type UnitSettings, unitSettings } from "../indexing/unit-settings.js";
import type { DatasetChoice } from "../options.js";
import type { StoredIndex } from "../truth/manifest.js";
import { stepCounter } from "./fitting/steps.js";
import { type HeldOutRow, heldOutTable } from "./held-out-table.js";
import { heldOutTableFile, replaceModel, requireWritableFolder } from "./model-folder.js";
import { readHosts } from "./real-hosts.js";
import { recipeFor } from "./recipes.js";
import { fitThreshold } from "./threshold.js";
import { attackFamilies } from "./traffic/varied-attacks.js";
import { realTrainingData, syntheticTrainingData, type TrainingData } from "./training-data.js";

export interface TrainRequest extends DatasetChoice {
  detector: LearnedName;
  out: string;
  /** By default `anomaly` for an encoder on an index with no malicious flow, else `supervised`. */
  mode?: Mode;
  seed?: number;
  falseAlarmRate?: number;
  /** Scales the steps and the synthetic traffic. */
  effort?: number;
  leaveOneCaptureOut?: boolean;
  force?: boolean;
}

export type TrainResult = ModelDescription & {
  path: string;
  dataset_hash: string;
  checksum: string;
  parameters: number;
  leave_one_capture_out: HeldOutRow[] | null;
};

const syntheticHosts = 2000;
const overlaidStretches = 2400;

export async function trainDetector(
  config: Config,
  request: TrainRequest,
  job: JobOptions = {},
): Promise<TrainResult> {
  const { detector, out, leaveOneCaptureOut = false } = request;
  checkRequest(request);
  const index = await chooseIndex(config, request, job);
  const { dataset_hash, captures } = index.manifest;
  if (leaveOneCaptureOut && captures.length < 2) {
    throw new UserError(
      "--leave-one-capture-out needs two captures or more, and this index has one: each folder of flows is a capture.",
    );
  }
  requireWritableFolder(out, request.force ?? false);

  const { whole, folds } = await fitModels(config, index, request, job);
  return replaceModel(out, async (draft) => {
    writeModel(draft, whole);
    for (const [id, fold] of folds) writeModel(join(draft, modelFiles.heldOut, id), fold);
    let rows: HeldOutRow[] | null = null;
    if (leaveOneCaptureOut) {
      const captureIds = captures.map((capture) => capture.capture_id);
      const context = { index: { path: index.path, captureIds } };
      const learned = await loadLearnedDetector(detector, draft, context);
      const floor = floors.filter(({ name }) => name === "tcp_not_web");
      rows = await heldOutTable(index, [learned, ...floor]);
      writeJson(join(draft, heldOutTableFile), { format_version: 1, dataset_hash, rows });
    }
    const facts = {
      path: out,
      dataset_hash,
      checksum: checksumOf(whole),
      parameters: whole.weights.length,
    };
    return { ...whole.description, ...facts, leave_one_capture_out: rows };
  });
}

function checkRequest({ detector, mode, falseAlarmRate, effort }: TrainRequest): void {
  if (!learnedNames.includes(detector)) {
    throw unknownName("trainable detector", detector, learnedNames);
  }
  if (mode !== undefined && !modes.includes(mode)) throw unknownName("training mode", mode, modes);
  if (mode === "anomaly" && detector !== "encoder") {
    throw new UserError(
      "Only the encoder has an anomaly mode: give --detector encoder, or leave out --mode.",
    );
  }
  if (falseAlarmRate !== undefined && !(falseAlarmRate >= 0 && falseAlarmRate < 1)) {
    throw new UserError(
      "--false-alarm-rate is a share of clean units: give a number from 0 to below 1, such as 0.02.",
    );
  }
  if (effort !== undefined && !(effort > 0 && effort <= 20)) {
    throw new UserError("--effort must be above 0, and 20 at most.");
  }
}

async function fitModels(
  config: Config,
  index: StoredIndex,
  request: TrainRequest,
  job: JobOptions,
): Promise<{ whole: StoredModel; folds: Map<string, StoredModel> }> {
  const { detector, falseAlarmRate = 0.02, effort = 1 } = request;
  const { seed = config.sampling.sample_seed } = request;
  const { captures, malicious_flow_count, unit_settings } = index.manifest;
  const log = job.log ?? silent;
  const suitsAnomaly = detector === "encoder" && malicious_flow_count === 0;
  const mode = request.mode ?? (suitsAnomaly ? "anomaly" : "supervised");
  if (malicious_flow_count === 0 && request.mode === undefined && mode === "anomaly") {
    log.info(
      "The index has no malicious flow, so this is an anomaly detector. --mode supervised would learn from synthetic attacks laid over it.",
    );
  }
  const random = new Random("train", seed);
  const settings: UnitSettings = { ...unitSettings(config), ...unit_settings };
  const families = mode === "supervised" ? attackFamilies() : [];

  log.info("Synthesising traffic, and reading the captures.");
  const synthetic = syntheticTrainingData(random.fork("synthetic"), {
    settings,
    families,
    count: Math.max(20, syntheticHosts * effort),
  });
  const stretchesPerCapture = (overlaidStretches * effort) / Math.max(4, captures.length);
  const count = mode === "supervised" ? stretchesPerCapture : 0;
  const real = new Map<string, TrainingData>();
  for (const { capture_id } of captures) {
    job.signal?.throwIfAborted();
    const own = random.fork("capture", capture_id);
    const hosts = await readHosts(own, index, capture_id);
    real.set(capture_id, realTrainingData(own, hosts, { settings, families, count }));
  }

  const heldOut = request.leaveOneCaptureOut ? captures : [];
  const { architecture, sharedSteps, ownSteps, prepare } = recipeFor(detector, mode, effort);
  const stage = stepCounter(sharedSteps + ownSteps * (heldOut.length + 1), job);
  const fit = await prepare(random.fork("shared"), synthetic, stage("synthetic traffic"));
  async function fitWithout(captureId: string | null, stageName: string): Promise<StoredModel> {
    const fitted_on = [...real.keys()].filter((id) => id !== captureId).sort();
    const captureData = fitted_on.flatMap((id) => real.get(id) ?? []);
    const weights = await fit(random.fork("fit"), captureData, stage(stageName));
    const hosts = {
      real: captureData.flatMap(({ heldBack }) => heldBack),
      synthetic: synthetic.heldBack,
    };
    const scorer = await scorerOf(architecture, mode, weights);
    const threshold = fitThreshold(scorer, hosts, falseAlarmRate);
    const held_out = captureId === null ? heldOut.map((capture) => capture.capture_id) : [];
    return {
      description: { ...architecture, mode, seed, fitted_on, held_out, threshold },
      weights,
    };
  }
  const folds = new Map<string, StoredModel>();
  for (const { capture_id, name } of heldOut) {
    folds.set(capture_id, await fitWithout(capture_id, `without ${name}`));
  }
  return { whole: await fitWithout(null, "all captures"), folds };
}
