import { unique } from "../../../../support/collections.js";
import { sum } from "../../../../support/numbers.js";
import type { Random } from "../../../../support/random.js";
import { featureCount } from "../../detectors/features/flow-features.js";
import { type Example, malicious } from "../examples.js";

export const binCount = 32;
const rowsForEdges = 4000;

/** Flows to boost on, with each feature cut into bins. */
export interface BinnedRows {
  /** A row of `featureCount` bins for each flow. */
  bins: Uint8Array;
  /** For each feature, the highest value of each bin but the last. */
  edges: number[][];
  labels: Uint8Array;
  weights: Float32Array;
}

/** Draws about `wanted` flows by weight. A flow of average weight among them weighs about 1. */
export function binnedRows(
  random: Random,
  examples: readonly Example[],
  wanted: number,
): BinnedRows {
  const scale = wanted / sum(examples.map(({ weights }) => sum(weights)));
  const rows = examples.flatMap(({ features, labels, weights }) =>
    [...weights.entries()]
      .filter(([, weight]) => random.chance(weight * scale))
      .map(([flow, weight]) => ({
        values: features.subarray(flow * featureCount, (flow + 1) * featureCount),
        label: Number(labels[flow] === malicious),
        weight: Math.max(1, weight * scale),
      })),
  );
  const sample = random.shuffled(rows).slice(0, rowsForEdges);
  const edges = Array.from({ length: featureCount }, (_, column) => {
    const sorted = Float32Array.from(sample, ({ values }) => values[column] ?? 0).sort();
    const at = (bin: number) => sorted[Math.floor(((bin + 1) * sorted.length) / binCount)] ?? 0;
    return unique(Array.from({ length: binCount - 1 }, (_, bin) => at(bin)));
  });
  const bins = new Uint8Array(rows.length * featureCount);
  let cell = 0;
  for (const { values } of rows) {
    for (let column = 0; column < featureCount; column++) {
      const [own, value] = [edges[column] as number[], values[column] as number];
      let bin = 0;
      while (bin < own.length && value > (own[bin] as number)) bin++;
      bins[cell++] = bin;
    }
  }
  return {
    bins,
    edges,
    labels: Uint8Array.from(rows, ({ label }) => label),
    weights: Float32Array.from(rows, ({ weight }) => weight),
  };
}
