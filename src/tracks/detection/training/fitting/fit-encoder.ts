import { jit, nn, numpy as np, tree, valueAndGrad } from "@jax-js/jax";
import type { Random } from "../../../../support/random.js";
import {
  type EncoderShape,
  encoderWeightCount,
  inputWidth,
  layoutOf,
  type TensorPlace,
} from "../../detectors/encoder/layout.js";
import {
  dense,
  encode,
  startBackend,
  type Tensors,
  tensorsOf,
} from "../../detectors/encoder/network.js";
import { type Example, exampleSampler } from "../examples.js";
import { adam } from "./adam.js";
import { batchRows, drawBatch, type TrainingBatch } from "./encoder-batch.js";
import { muon } from "./muon.js";
import type { OnStep } from "./steps.js";

export interface EncoderTraining {
  /** Windows for masked-flow prediction, whose labels are not used. */
  masked: readonly Example[];
  /** Windows for the supervised head. With none, every step is masked-flow prediction. */
  labelled: readonly Example[];
  steps: number;
  /** The share of steps that come before the supervised head has any. */
  pretraining: number;
  rate: number;
}

/** Masked-flow prediction goes on beside the supervised head, so that the head can't undo it. */
const maskedShareLater = 0.1;
const warmUpSteps = 30;

type Arrays = Record<keyof TrainingBatch, np.Array>;
type Gradient = (tensors: Tensors, arrays: Arrays) => [np.Array, Tensors];
const compiled = new Map<string, Gradient>();

export function initialWeights(random: Random, shape: EncoderShape): Float32Array {
  const weights = new Float32Array(encoderWeightCount(shape));
  for (const { name, dimensions, offset, size } of layoutOf(shape)) {
    if (name.endsWith(".bias")) continue;
    // Layers that write to the residual stream or give an answer start small.
    const scale = /^(mix|down|predict|classify)/.test(name) ? 0.3 : 1;
    const deviation = scale / Math.sqrt(dimensions[0] ?? 1);
    for (let at = offset; at < offset + size; at++) weights[at] = random.normal(0, deviation);
  }
  return weights;
}

/** Trains a copy of the weights. */
export async function fitEncoder(
  random: Random,
  shape: EncoderShape,
  start: Float32Array,
  { masked, labelled, steps, pretraining, rate }: EncoderTraining,
  onStep: OnStep,
): Promise<Float32Array> {
  await startBackend();
  const weights = start.slice();
  const gradientOf = gradientFunction(shape);
  const layout = layoutOf(shape);
  const gradient = new Float32Array(weights.length);
  const isMatrix = ({ dimensions: [, columns = 1] }: TensorPlace): boolean => columns > 1;
  const updateMatrices = muon(weights, layout.filter(isMatrix));
  const vectors = layout
    .filter((place) => !isMatrix(place))
    .map(({ offset, size }) => ({
      update: adam(weights.subarray(offset, offset + size)),
      slopes: gradient.subarray(offset, offset + size),
    }));
  const draws = {
    drawMasked: exampleSampler(random, masked),
    drawLabelled: exampleSampler(random, labelled),
  };
  for (let step = 0; step < steps; step++) {
    const maskedShare = labelled.length === 0 || step < pretraining * steps ? 1 : maskedShareLater;
    const batch = drawBatch(random, shape.window, { ...draws, maskedShare });
    const [loss, slopes] = gradientOf(tensorsOf(shape, weights), arraysOf(batch, shape));
    const rateNow = rate * Math.min((step + 1) / warmUpSteps, 1, (1.5 * (steps - step)) / steps);
    for (const { name, offset } of layout) {
      gradient.set(slopes[name]?.dataSync() as Float32Array, offset);
    }
    updateMatrices(gradient, rateNow);
    for (const vector of vectors) vector.update(vector.slopes, rateNow);
    await onStep(loss.item());
  }
  return weights;
}

function arraysOf(batch: TrainingBatch, { window }: EncoderShape): Arrays {
  const slots = batchRows * window;
  return {
    inputs: np.array(batch.inputs, { shape: [batchRows, window, inputWidth] }),
    segments: np.array(batch.segments, { shape: [batchRows, window] }),
    originals: np.array(batch.originals, { shape: [slots, inputWidth] }),
    originalWeights: np.array(batch.originalWeights, { shape: [slots, inputWidth] }),
    labels: np.array(batch.labels, { shape: [slots, 1] }),
    labelWeights: np.array(batch.labelWeights, { shape: [slots, 1] }),
  };
}

function gradientFunction(shape: EncoderShape): Gradient {
  function loss(tensors: Tensors, arrays: Arrays): np.Array {
    const state = encode(shape, tensors, arrays.inputs, arrays.segments);
    const squaredError = np.square(dense(tensors, "predict", state.ref).sub(arrays.originals));
    const logits = dense(tensors, "classify", state);
    const crossEntropy = nn.softplus(logits.ref).sub(logits.mul(arrays.labels));
    tree.dispose(tensors);
    const maskedLoss = squaredError.mul(arrays.originalWeights).sum();
    const labelLoss = crossEntropy.mul(arrays.labelWeights).sum();
    return maskedLoss.add(labelLoss);
  }
  const key = JSON.stringify(shape);
  const gradient = compiled.get(key) ?? (jit(valueAndGrad(loss)) as Gradient);
  compiled.set(key, gradient);
  return gradient;
}
