import { z } from "zod";
import { featureCount } from "../features/flow-features.js";
import type { Scorer } from "../learned/model-file.js";

export const forestShape = z.object({
  trees: z.int().min(1).max(10_000),
  depth: z.int().min(1).max(12),
});
export type ForestShape = z.infer<typeof forestShape>;

/**
 * Every tree is complete, and stored as a heap of pairs. An inner node holds a feature's column and
 * the value above which a flow goes right. A leaf holds 0 and what it adds to the margin.
 */
export function treeSize(depth: number): number {
  return 2 * (2 ** (depth + 1) - 1);
}

export function forestWeightCount({ trees, depth }: ForestShape): number {
  return trees * treeSize(depth);
}

export function forestScorer({ depth }: ForestShape, weights: Float32Array): Scorer {
  const size = treeSize(depth);
  const columns = Int32Array.from(weights);
  function margin(features: Float32Array, row: number): number {
    let total = 0;
    for (let tree = 0; tree < weights.length; tree += size) {
      let node = 0;
      for (let level = 0; level < depth; level++) {
        const value = features[row + (columns[tree + 2 * node] as number)] as number;
        node = 2 * node + 1 + Number(value > (weights[tree + 2 * node + 1] as number));
      }
      total += weights[tree + 2 * node + 1] as number;
    }
    return total;
  }
  return (units) =>
    units.map((features) => {
      const margins = new Float32Array(features.length / featureCount);
      return margins.map((_, flow) => margin(features, flow * featureCount));
    });
}
