import { featureCount, ownFeatureCount } from "../features/flow-features.js";
import { inputWidth } from "./layout.js";

/**
 * The start and end of each window of a unit.
 * They are of about equal length, so that the last is never just a flow or two.
 */
export function windowsOf(flowCount: number, window: number): [number, number][] {
  const count = Math.ceil(flowCount / window);
  const edge = (index: number): number => Math.floor((index * flowCount) / count);
  return Array.from({ length: count }, (_, index) => [edge(index), edge(index + 1)]);
}

/**
 * The network's input: rows of `window` slots.
 * Short windows share a row, and can't see each other or the padding.
 */
export class Batch {
  readonly inputs: Float32Array<ArrayBuffer>;
  readonly segments: Float32Array<ArrayBuffer>;
  private readonly used: Int32Array;
  private readonly window: number;
  private windowCount = 0;

  constructor(rows: number, window: number) {
    this.inputs = new Float32Array(rows * window * inputWidth);
    this.segments = new Float32Array(rows * window);
    this.used = new Int32Array(rows);
    this.window = window;
  }

  /** Copies in a window's rows of features and gives its first slot, or null if no row has room. */
  add(features: Float32Array): number | null {
    const length = features.length / featureCount;
    const row = this.used.findIndex((used) => used + length <= this.window);
    if (row < 0) return null;
    const slot = row * this.window + (this.used[row] as number);
    for (let flow = 0; flow < length; flow++) {
      const flowFeatures = features.subarray(flow * featureCount, (flow + 1) * featureCount);
      this.inputs.set(flowFeatures, (slot + flow) * inputWidth);
    }
    this.segments.fill(++this.windowCount, slot, slot + length);
    this.used[row] = (this.used[row] as number) + length;
    return slot;
  }

  get rowsUsed(): number {
    return this.used.findLastIndex((used) => used > 0) + 1;
  }
}

/**
 * The parts of a flow that can be masked: their columns, and the column that marks them as masked.
 */
export const parts = {
  own: { from: 0, to: ownFeatureCount, mark: featureCount },
  context: { from: ownFeatureCount, to: featureCount, mark: featureCount + 1 },
};
export type Part = (typeof parts)["own"];

export function mask(inputs: Float32Array, slot: number, { from, to, mark }: Part): void {
  inputs.fill(0, slot * inputWidth + from, slot * inputWidth + to);
  inputs[slot * inputWidth + mark] = 1;
}
