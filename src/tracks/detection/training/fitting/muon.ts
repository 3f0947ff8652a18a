import { jit, numpy as np } from "@jax-js/jax";
import type { TensorPlace } from "../../detectors/encoder/layout.js";

const momentumDecay = 0.9;
const weightDecay = 0.02;
/** The quintic of Jordan and others (2024), which drives every singular value towards 1. */
const [linear, cubic, quintic] = [3.4445, -4.775, 2.0315];
const iterations = 4;

/**
 * Muon: momentum, made nearly orthogonal, so that rare directions are learnt as quickly as common
 * ones. The function that it gives changes the `matrices` of `weights` in place, from a gradient
 * that is laid out as the weights are.
 */
export function muon(
  weights: Float32Array,
  matrices: readonly TensorPlace[],
): (gradient: Float32Array, rate: number) => void {
  // The matrices are worked on as one stack, each on its long side and padded with zeros, which
  // stay zeros.
  const short = Math.max(...matrices.map(({ dimensions }) => Math.min(...dimensions)));
  const long = Math.max(...matrices.flatMap(({ dimensions }) => dimensions));
  const stacked = matrices.map(({ dimensions: [rows = 1, columns = 1], offset, size }, index) => {
    const [down, across] = rows <= columns ? [long, 1] : [1, long];
    const cell = (at: number): number =>
      index * short * long + Math.floor(at / columns) * down + (at % columns) * across;
    // The scale gives a step the size that Adam's would have.
    const scale = 0.2 * Math.sqrt(Math.max(rows, columns));
    return { offset, scale, cells: Int32Array.from({ length: size }, (_, at) => cell(at)) };
  });
  const momentum = new Float32Array(weights.length);
  return (gradient, rate) => {
    const directions = new Float32Array(matrices.length * short * long);
    for (const { offset, cells } of stacked) {
      for (let at = offset; at < offset + cells.length; at++) {
        const slope = gradient[at] as number;
        momentum[at] = momentumDecay * (momentum[at] as number) + slope;
        directions[cells[at - offset] as number] = momentumDecay * (momentum[at] as number) + slope;
      }
    }
    const stack = np.array(directions, { shape: [matrices.length, short, long] });
    const steps = orthogonalised(stack).dataSync();
    for (const { offset, scale, cells } of stacked) {
      for (let at = offset; at < offset + cells.length; at++) {
        const step = steps[cells[at - offset] as number] as number;
        weights[at] = (weights[at] as number) * (1 - rate * weightDecay) - rate * scale * step;
      }
    }
  };
}

const orthogonalised = jit((stack: np.Array): np.Array => {
  const norms = np.sqrt(np.square(stack.ref).sum([1, 2], { keepdims: true }).add(1e-20));
  let current = stack.div(norms);
  for (let iteration = 0; iteration < iterations; iteration++) {
    const gram = np.matmul(current.ref, current.ref.transpose([0, 2, 1]));
    const factor = np.matmul(gram.ref, gram.ref).mul(quintic).add(gram.mul(cubic));
    current = np.matmul(factor, current.ref).add(current.mul(linear));
  }
  return current;
});
