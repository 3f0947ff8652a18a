import type { Random } from "../../../../support/random.js";
import { inputWidth } from "../../detectors/encoder/layout.js";
import { Batch, mask, parts } from "../../detectors/encoder/windows.js";
import { featureCount, ownFeatureCount } from "../../detectors/features/flow-features.js";
import { type Example, malicious } from "../examples.js";

export const batchRows = 64;

/**
 * A batch, and what the network should give for it. A weight of 0 leaves a target out of the loss.
 */
export interface TrainingBatch {
  inputs: Float32Array<ArrayBuffer>;
  segments: Float32Array<ArrayBuffer>;
  /** The inputs before masking, and the weight of each. */
  originals: Float32Array<ArrayBuffer>;
  originalWeights: Float32Array<ArrayBuffer>;
  labels: Float32Array<ArrayBuffer>;
  labelWeights: Float32Array<ArrayBuffer>;
}

export interface BatchSource {
  /** Windows in which to predict what is masked, and windows to classify. */
  drawMasked(): Example;
  drawLabelled(): Example;
  maskedShare: number;
}

/** Keeps one heavily weighted window from dominating a step. */
const largestFlowWeight = 8;
const maskedLossScale = 0.2;
const triesWhenFull = 6;
const contextNoise = 0.2;

export function drawBatch(random: Random, window: number, source: BatchSource): TrainingBatch {
  const batch = new Batch(batchRows, window);
  const slots = batchRows * window;
  const trainingBatch = {
    inputs: batch.inputs,
    segments: batch.segments,
    originals: new Float32Array(slots * inputWidth),
    originalWeights: new Float32Array(slots * inputWidth),
    labels: new Float32Array(slots),
    labelWeights: new Float32Array(slots),
  };
  for (let misses = 0; misses < triesWhenFull; ) {
    const masked = random.chance(source.maskedShare);
    const { features, labels, weights } = masked
      ? source.drawMasked()
      : withContextNoise(random, cropped(random, source.drawLabelled()));
    const first = batch.add(features);
    if (first === null) {
      misses++;
      continue;
    }
    for (const [flow, label] of labels.entries()) {
      const weight = Math.min(largestFlowWeight, weights[flow] ?? 0) / slots;
      if (masked) maskAtRandom(random, trainingBatch, first + flow, weight * maskedLossScale);
      else {
        trainingBatch.labels[first + flow] = Number(label === malicious);
        trainingBatch.labelWeights[first + flow] = weight;
      }
    }
  }
  return trainingBatch;
}

/**
 * A random part of a window. A window's flows are much alike, so short parts make a more varied
 * batch. The part wraps around, which gives every flow the same chance, and it weighs as much as
 * the whole window.
 */
function cropped(random: Random, example: Example): Example {
  const whole = example.labels.length;
  const length = Math.min(whole, random.pick([2, 3, 3, 4, 4, 4, 6, whole]));
  const first = random.int(0, whole - 1);
  const flows = Array.from({ length }, (_, step) => (first + step) % whole);
  const features = new Float32Array(length * featureCount);
  for (const [step, flow] of flows.entries()) {
    const row = example.features.subarray(flow * featureCount, (flow + 1) * featureCount);
    features.set(row, step * featureCount);
  }
  return {
    features,
    labels: Uint8Array.from(flows, (flow) => example.labels[flow] ?? 0),
    weights: Float32Array.from(flows, (flow) => ((example.weights[flow] ?? 0) * whole) / length),
  };
}

/**
 * Shifts each feature of context by one random amount for the whole piece, in place. Without it the
 * model learns the exact rhythms and counts of the attacks that it is shown, which real ones don't
 * share.
 */
function withContextNoise(random: Random, piece: Example): Example {
  const { features } = piece;
  for (let column = ownFeatureCount; column < featureCount; column++) {
    const shift = random.normal(0, contextNoise);
    for (let at = column; at < features.length; at += featureCount) {
      features[at] = (features[at] as number) + shift;
    }
  }
  return piece;
}

/** Masks a flow's own fields, its context, both or neither. */
function maskAtRandom(random: Random, batch: TrainingBatch, slot: number, weight: number): void {
  const { inputs, originals, originalWeights } = batch;
  const row = slot * inputWidth;
  originals.set(inputs.subarray(row, row + inputWidth), row);
  const { own, context } = parts;
  for (const part of random.pick([[own], [own], [context], [context], [own, context], []])) {
    mask(inputs, slot, part);
    originalWeights.fill(weight, row + part.from, row + part.to);
  }
}
