import type { SparseVector } from "./tf-idf.js";

const STEPS = 80;
const LEARNING_RATE = 0.5;
const PENALTY = 1e-3;

function addScaled(total: Float64Array, { indices, values }: SparseVector, factor: number): void {
  for (let i = 0; i < indices.length; i++)
    (total[indices[i] as number] as number) += factor * (values[i] as number);
}

function dot(weights: Float64Array, { indices, values }: SparseVector): number {
  let sum = 0;
  for (let i = 0; i < indices.length; i++)
    sum += (weights[indices[i] as number] as number) * (values[i] as number);
  return sum;
}

/**
 * Standardises each feature, then weighs it by the share of the target's variance that it explains. Without this,
 * one telling word is a speck among a log's thousands, and a probe would pass a leaky benchmark.
 */
function scalesOf(
  vectors: readonly SparseVector[],
  targets: readonly boolean[],
  means: Float64Array,
): Float64Array {
  const rate = targets.filter(Boolean).length / targets.length;
  const squares = new Float64Array(means.length);
  const covariances = new Float64Array(means.length);
  vectors.forEach((vector, row) => {
    addScaled(
      squares,
      { ...vector, values: vector.values.map((value) => value * value) },
      1 / vectors.length,
    );
    addScaled(covariances, vector, (Number(targets[row]) - rate) / vectors.length);
  });
  return means.map((mean, index) => {
    const variance = (squares[index] as number) - mean * mean;
    const product = variance * rate * (1 - rate);
    return product > 1e-15
      ? (covariances[index] as number) ** 2 / product / Math.sqrt(variance)
      : 0;
  });
}

/** Fits the log odds of `targets` by AdaGrad, for vectors of `size` features. */
export function fitLogisticRegression(
  vectors: readonly SparseVector[],
  targets: readonly boolean[],
  size: number,
): (vector: SparseVector) => number {
  const means = new Float64Array(size);
  for (const vector of vectors) addScaled(means, vector, 1 / vectors.length);
  const scales = scalesOf(vectors, targets, means);
  // Weights apply to raw values, with the centring folded into `offset`, so that vectors stay sparse.
  const weights = new Float64Array(size);
  let [intercept, offset, travelled] = [0, 0, 1e-12];
  const logOdds = (vector: SparseVector): number => intercept - offset + dot(weights, vector);
  for (let step = 0; step < STEPS; step++) {
    const pull = new Float64Array(size);
    let meanError = 0;
    vectors.forEach((vector, row) => {
      const error = (1 / (1 + Math.exp(-logOdds(vector))) - Number(targets[row])) / vectors.length;
      addScaled(pull, vector, error);
      meanError += error;
    });
    const gradient = scales.map(
      (scale, index) =>
        scale &&
        scale * ((pull[index] as number) - meanError * (means[index] as number)) +
          (PENALTY * (weights[index] as number)) / scale,
    );
    travelled += gradient.reduce((sum, slope) => sum + slope * slope, meanError * meanError);
    const stride = LEARNING_RATE / Math.sqrt(travelled);
    gradient.forEach((slope, index) => {
      (weights[index] as number) -= stride * slope * (scales[index] as number);
    });
    intercept -= stride * meanError;
    offset = weights.reduce((sum, weight, index) => sum + weight * (means[index] as number), 0);
  }
  return logOdds;
}
