import { resolve } from "node:path";
import type { Config } from "../../config/schema.js";
import { buildContestants } from "../../engine/build-contestants.js";
import { buildRole, choosePersonas } from "../../engine/personas.js";
import { dataPathOf, plannedCases, type StoredRun } from "../../engine/run/metadata.js";
import type { Plan, PlanContext, RunRequest } from "../../engine/track.js";
import { unique } from "../../support/collections.js";
import { UserError } from "../../support/errors.js";
import { type JobOptions, silent } from "../../support/log.js";
import { unknownName } from "../../support/suggest.js";
import { ablations } from "./ablations.js";
import { caseOf } from "./brief.js";
import { cascadeOf } from "./contestants/cascade.js";
import { mockProvider } from "./contestants/mock.js";
import { oracleProvider } from "./contestants/oracle.js";
import { Corpus } from "./corpus/corpus.js";
import type { DetectionView } from "./corpus/view.js";
import { chooseDetectors, loadChosenDetectors } from "./detectors/chosen-detectors.js";
import { detectorContestant } from "./detectors/detector-contestant.js";
import { indexDataset } from "./indexing/datasets.js";
import { rolePartsFor } from "./role-parts.js";
import { drawSample, type Mode, modes, namedUnit, type Sample } from "./sampling/draw-sample.js";
import { findIndex, openIndex, type StoredIndex } from "./truth/manifest.js";
import { loadTruth, type TruthOf } from "./truth/unit-truth.js";

export interface DatasetChoice {
  /** An index, by its hash or a unique prefix. */
  datasetHash?: string;
  /** A name from the config, or a path. It is indexed if need be. Left out, it is the synthetic `sample`. */
  dataset?: string;
}

export interface DetectionRequest extends RunRequest, DatasetChoice {
  mode?: Mode;
  /** Each is `[NAME=]TYPE[:PATH]`. */
  detectors?: string[];
  /** A detector that stands in front of every provider. */
  cascade?: string;
  /** For files of predictions. */
  threshold?: number;
}

export async function chooseIndex(
  config: Config,
  { dataset, datasetHash }: DatasetChoice,
  job: JobOptions = {},
): Promise<StoredIndex> {
  if (dataset !== undefined && datasetHash !== undefined)
    throw new UserError("Give --dataset or --dataset-hash, not both.");
  return datasetHash === undefined ? indexDataset(config, dataset ?? "sample", job) : findIndex(config, datasetHash);
}

/** The index that a run was played on. */
export function indexOfRun(config: Config, run: StoredRun): StoredIndex {
  const { run_id, dataset_hash } = run.metadata;
  const path = dataPathOf(run, config.paths.index_root);
  const index = path === undefined ? undefined : openIndex(path);
  if (index?.manifest.dataset_hash === dataset_hash) return index;
  throw new UserError(
    `The data of run ${run_id}, the index ${dataset_hash}, is missing or changed: build it again from the same files.`,
  );
}

export async function planDetection(
  config: Config,
  request: DetectionRequest,
  context: PlanContext,
): Promise<Plan<DetectionRequest, DetectionView>> {
  const { mode = "smoke", threshold, limit, unitId } = request;
  const lineUp = chooseDetectors(request);
  if (!modes.includes(mode)) throw unknownName("mode", mode, modes);
  const log = context.log ?? silent;
  const ablation = ablations.get(request.ablation ?? "main");
  const personas = choosePersonas(config, "detection", request.personas);
  const promptsDir = request.promptsDir === undefined ? undefined : resolve(request.promptsDir);
  const roleParts = rolePartsFor(config, ablation, promptsDir);

  // The roster comes first, so that a wrong name or a missing key is known before any data is read.
  let truth: Promise<TruthOf> | undefined;
  const agents = await buildContestants({
    config,
    track: "detection",
    providers: request.providers ?? (lineUp.detectors.length > 0 && !lineUp.cascade ? [] : ["mock"]),
    types: [mockProvider, oracleProvider(() => (truth ??= loadTruth(corpus)))],
    rolesFor: (multiplier) => personas.map((persona) => buildRole(roleParts, persona, multiplier)),
    dryRun: context.dryRun ?? false,
    log,
  });

  const index = context.resumed ? indexOfRun(config, context.resumed) : await chooseIndex(config, request, context);
  const { manifest } = index;
  // A relabelled run keeps the sample that its first labels gave.
  const kept = context.resumed?.metadata.played_on && { unitIds: plannedCases(context.resumed), shortStrata: {} };
  const sample: Sample =
    kept ?? (await (unitId === undefined ? drawSample(index, config.sampling, mode, limit) : namedUnit(index, unitId)));
  const short = Object.entries(sample.shortStrata).map(([stratum, count]) => `${stratum} (${count})`);
  if (short.length > 0) log.info(`These strata hold fewer units than the sample wants: ${short.join(", ")}.`);

  const detectorContext = {
    config,
    index: {
      path: index.path,
      captureIds: manifest.captures.map((capture) => capture.capture_id),
      hasInjectedFlows: manifest.injection !== undefined,
    },
    threshold,
    log,
  };
  const providers = unique(agents.map((agent) => agent.provider));
  const { detectors, front } = await loadChosenDetectors(lineUp, detectorContext, providers);
  const contestants = [
    ...agents.map((agent) => (front ? cascadeOf(front, agent) : agent)),
    ...detectors.map(detectorContestant),
  ];

  const maskAddresses = ablation.maskAddresses ?? config.privacy.mask_addresses;
  const corpus = await Corpus.open(index.path, sample.unitIds, { maskAddresses, hideFuture: ablation.hideFuture });
  return {
    request: {
      ...request,
      ...lineUp,
      dataset: undefined,
      datasetHash: manifest.dataset_hash,
      mode,
      providers,
      personas,
      promptsDir,
    },
    data: { hash: manifest.dataset_hash, path: index.path, manifest, caveats: manifest.caveats },
    mode,
    ablation: ablation.name,
    seed: config.sampling.sample_seed,
    budgetUsd: request.costBudgetUsd ?? config.sampling[mode === "smoke" ? "smoke" : "full"].cost_budget_usd,
    caseIds: sample.unitIds,
    caseSettings: { mask_addresses: maskAddresses },
    openCase: async (id) => caseOf(await corpus.view(id), ablation.flowsInline),
    contestants,
    prompts: roleParts.prompts,
    tools: [...roleParts.tools.all(), roleParts.answer],
    close: () => corpus.close(),
  };
}
