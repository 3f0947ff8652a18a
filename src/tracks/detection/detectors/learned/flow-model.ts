/**
 * The learned detectors as plain functions, with no database. Each worker thread loads its own:
 *
 *   const model = await loadFlowModel("encoder");  // or ("trees", folder)
 *   const habits = habitsOf(hostFlows);            // one source's flows, in time order
 *   const scores = model.score(units.map((flows) => ({ flows, habits })));
 *
 * `scores[u][f]`, from 0 to 1, is for flow f of unit u, and is an alarm at `model.threshold` or
 * above. `score` is synchronous. Give it a few thousand flows at a time, from any number of hosts:
 * small units share a batch, and a unit's scores don't depend on the others. Habits read a host's
 * first `habitFlowLimit` flows only.
 */
import { UserError } from "../../../../support/errors.js";
import { packagePath } from "../../../../support/package-files.js";
import type { FlowFields } from "../../flow.js";
import { featuresOf } from "../features/flow-features.js";
import type { Habits } from "../features/habits.js";
import { forestScorer } from "../trees/forest.js";
import {
  type Architecture,
  checksumOf,
  type LearnedName,
  type Mode,
  type ModelDescription,
  readModel,
  type Scorer,
  type StoredModel,
} from "./model-file.js";
import { pooledByChannel } from "./pooling.js";

export interface UnitFlows {
  /** In time order. */
  flows: readonly FlowFields[];
  /** Of the unit's source. Leave it out only if the unit is all that the source sent. */
  habits?: Habits;
}

export interface FlowModel {
  description: ModelDescription;
  checksum: string;
  threshold: number;
  score(units: readonly UnitFlows[]): Float32Array[];
}

export function shippedFolder(name: LearnedName): string {
  return packagePath("models", name);
}

export async function loadFlowModel(
  name: LearnedName,
  folder = shippedFolder(name),
): Promise<FlowModel> {
  const stored = readModel(folder);
  const { detector } = stored.description;
  if (detector !== name) {
    throw new UserError(
      `The model in ${folder} is for ${detector}, not ${name}: name it as "${detector}:${folder}".`,
    );
  }
  return flowModelOf(stored);
}

/** Scores are shifted so that the model's fitted threshold falls on 0.5. */
export async function flowModelOf(stored: StoredModel): Promise<FlowModel> {
  const { description, weights } = stored;
  const scorer = await scorerOf(description, description.mode, weights);
  const sigmoid = (margin: number) => 1 / (1 + Math.exp(description.threshold.margin - margin));
  return {
    description,
    checksum: checksumOf(stored),
    threshold: 0.5,
    score: (units) => marginsOf(scorer, units).map((margins) => margins.map(sigmoid)),
  };
}

export async function scorerOf(
  { detector, shape }: Architecture,
  mode: Mode,
  weights: Float32Array,
): Promise<Scorer> {
  if (detector === "trees") return forestScorer(shape, weights);
  const { encoderScorer } = await import("../encoder/encoder-scorer.js");
  return encoderScorer(shape, mode, weights);
}

export function marginsOf(scorer: Scorer, units: readonly UnitFlows[]): Float32Array[] {
  const margins = scorer(units.map(({ flows, habits }) => featuresOf(flows, habits)));
  return margins.map((own, unit) => pooledByChannel(own, units[unit]?.flows ?? []));
}
