import { sum } from "../../../../support/numbers.js";
import type { Random } from "../../../../support/random.js";
import { featureCount } from "../../detectors/features/flow-features.js";
import { type ForestShape, forestWeightCount, treeSize } from "../../detectors/trees/forest.js";
import type { Example } from "../examples.js";
import { type BinnedRows, binCount, binnedRows } from "./binned-rows.js";
import type { OnStep } from "./steps.js";

const rowsWanted = 80_000;
const columnsPerTree = 20;
const rowShare = 0.5;
const learningRate = 0.12;
/** L2 regularisation of leaves. It is strong, because one host's flows are much alike. */
const ridge = 20;
const neverRight = 1e30;

/** What a tree is grown on. */
interface Round extends BinnedRows {
  columns: Int32Array;
  slopes: Float32Array;
  curvatures: Float32Array;
}

/** Gradient boosting on the logistic loss, with Newton steps and histograms. */
export async function fitForest(
  random: Random,
  shape: ForestShape,
  examples: readonly Example[],
  onStep: OnStep,
): Promise<Float32Array> {
  const rows = binnedRows(random, examples, rowsWanted);
  const { labels, weights } = rows;
  const forest = new Float32Array(forestWeightCount(shape));
  const [margins, slopes, curvatures] = [0, 1, 2].map(() => new Float32Array(labels.length)) as [
    Float32Array,
    Float32Array,
    Float32Array,
  ];
  const allColumns = Array.from({ length: featureCount }, (_, column) => column);
  const allRows = Int32Array.from(labels.keys());
  const totalWeight = sum(weights);
  for (let index = 0; index < shape.trees; index++) {
    let loss = 0;
    for (let row = 0; row < labels.length; row++) {
      const weight = weights[row] as number;
      const chance = 1 / (1 + Math.exp(-(margins[row] as number)));
      slopes[row] = weight * (chance - (labels[row] as number));
      curvatures[row] = weight * chance * (1 - chance);
      loss -= weight * Math.log((labels[row] ? chance : 1 - chance) + 1e-12);
    }
    const round = {
      ...rows,
      slopes,
      curvatures,
      columns: Int32Array.from(random.shuffled(allColumns).slice(0, columnsPerTree)),
    };
    const tree = new Float32Array(treeSize(shape.depth));
    const chosen = allRows.filter(() => random.chance(rowShare));
    grow(round, tree, 0, shape.depth, chosen);
    addMargins(rows, tree, shape.depth, margins);
    forest.set(withValues(tree, shape.depth, rows.edges), index * tree.length);
    await onStep(loss / totalWeight);
  }
  return forest;
}

/** Fills in a node and all below it. Until `withValues`, a split is at a bin's number. */
function grow(
  round: Round,
  tree: Float32Array,
  node: number,
  levelsLeft: number,
  rows: Int32Array,
): void {
  let [slope, curvature] = [0, 0];
  for (const row of rows) {
    slope += round.slopes[row] as number;
    curvature += round.curvatures[row] as number;
  }
  if (levelsLeft === 0) {
    tree[2 * node + 1] = (-learningRate * slope) / (curvature + ridge);
    return;
  }
  const { column, bin } = bestSplit(round, rows, slope, curvature);
  tree.set([column, bin], 2 * node);
  const sides = new Int32Array(rows.length);
  let [left, right] = [0, rows.length];
  for (const row of rows) {
    sides[(round.bins[row * featureCount + column] as number) > bin ? --right : left++] = row;
  }
  grow(round, tree, 2 * node + 1, levelsLeft - 1, sides.subarray(0, left));
  grow(round, tree, 2 * node + 2, levelsLeft - 1, sides.subarray(left));
}

function bestSplit(
  round: Round,
  rows: Int32Array,
  slope: number,
  curvature: number,
): { column: number; bin: number } {
  const histogram = histogramOf(round, rows);
  const gain = (ownSlope: number, ownCurvature: number) => ownSlope ** 2 / (ownCurvature + ridge);
  let best = { column: 0, bin: binCount, gain: gain(slope, curvature) + 1e-6 };
  for (const [place, column] of round.columns.entries()) {
    let [leftSlope, leftCurvature] = [0, 0];
    for (let bin = 0; bin < binCount - 1; bin++) {
      leftSlope += histogram[2 * (place * binCount + bin)] as number;
      leftCurvature += histogram[2 * (place * binCount + bin) + 1] as number;
      const rightGain = gain(slope - leftSlope, curvature - leftCurvature);
      const split = gain(leftSlope, leftCurvature) + rightGain;
      if (split > best.gain) best = { column, bin, gain: split };
    }
  }
  return best;
}

function histogramOf({ bins, columns, slopes, curvatures }: Round, rows: Int32Array): Float64Array {
  const histogram = new Float64Array(2 * columns.length * binCount);
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index] as number;
    const slope = slopes[row] as number;
    const curvature = curvatures[row] as number;
    for (let place = 0; place < columns.length; place++) {
      const bin = bins[row * featureCount + (columns[place] as number)] as number;
      const cell = 2 * (place * binCount + bin);
      histogram[cell] = (histogram[cell] as number) + slope;
      histogram[cell + 1] = (histogram[cell + 1] as number) + curvature;
    }
  }
  return histogram;
}

function addMargins(
  { bins }: BinnedRows,
  tree: Float32Array,
  depth: number,
  margins: Float32Array,
): void {
  for (let row = 0; row < margins.length; row++) {
    let node = 0;
    for (let level = 0; level < depth; level++) {
      const bin = bins[row * featureCount + (tree[2 * node] as number)] as number;
      node = 2 * node + 1 + Number(bin > (tree[2 * node + 1] as number));
    }
    margins[row] = (margins[row] as number) + (tree[2 * node + 1] as number);
  }
}

function withValues(tree: Float32Array, depth: number, edges: number[][]): Float32Array {
  for (let node = 0; node < 2 ** depth - 1; node++) {
    const column = tree[2 * node] as number;
    const bin = tree[2 * node + 1] as number;
    tree[2 * node + 1] = edges[column]?.[bin] ?? neverRight;
  }
  return tree;
}
