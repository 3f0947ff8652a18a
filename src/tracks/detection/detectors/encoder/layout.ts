import { z } from "zod";
import { featureCount } from "../features/flow-features.js";

const upTo = (most: number): z.ZodInt => z.int().min(1).max(most);

export const encoderShape = z
  .object({
    layers: upTo(8),
    width: upTo(256),
    heads: upTo(16),
    /** How many flows attend to each other. */
    window: upTo(256),
  })
  .refine(({ width, heads }) => width % heads === 0, "the heads must divide the width");
export type EncoderShape = z.infer<typeof encoderShape>;

/** A flow's features, then two marks that say whether its own fields and its context are masked. */
export const inputWidth = featureCount + 2;

export interface TensorPlace {
  name: string;
  dimensions: number[];
  offset: number;
  size: number;
}

/** Where each tensor lies in the flat list of weights. */
export function layoutOf({ layers, width }: EncoderShape): TensorPlace[] {
  const denseLayers: [string, number, number][] = [["embed", inputWidth, width]];
  for (let layer = 0; layer < layers; layer++) {
    for (const name of ["query", "key", "value", "mix"]) {
      denseLayers.push([`${name}${layer}`, width, width]);
    }
    denseLayers.push([`up${layer}`, width, 2 * width], [`down${layer}`, 2 * width, width]);
  }
  denseLayers.push(["predict", width, inputWidth], ["classify", width, 1]);
  let end = 0;
  const place = (name: string, dimensions: number[]): TensorPlace => {
    const size = dimensions.reduce((a, b) => a * b);
    end += size;
    return { name, dimensions, offset: end - size, size };
  };
  return denseLayers.flatMap(([name, from, to]) => {
    return [place(`${name}.weight`, [from, to]), place(`${name}.bias`, [to])];
  });
}

export function encoderWeightCount(shape: EncoderShape): number {
  return layoutOf(shape).reduce((total, { size }) => total + size, 0);
}
