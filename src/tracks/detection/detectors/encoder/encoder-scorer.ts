import { jit, numpy as np, tree } from "@jax-js/jax";
import { featureCount } from "../features/flow-features.js";
import type { Mode, Scorer } from "../learned/model-file.js";
import { type EncoderShape, inputWidth } from "./layout.js";
import { dense, encode, startBackend, type Tensors, tensorsOf } from "./network.js";
import { Batch, mask, parts, windowsOf } from "./windows.js";

/** The sizes to which a batch is padded. There are few, since each is compiled separately. */
const batchRows = [2, 12, 64];
const mostRows = 64;

/** Where a window lies in a batch, and where its margins go. */
interface Placed {
  slot: number;
  margins: Float32Array;
}

type Forward = (inputs: Float32Array<ArrayBuffer>, batch: Batch) => Float32Array;

type Compiled = (tensors: Tensors, inputs: np.Array, segments: np.Array) => np.Array;
const compiled = new Map<string, Compiled>();

export async function encoderScorer(
  shape: EncoderShape,
  mode: Mode,
  weights: Float32Array,
): Promise<Scorer> {
  await startBackend();
  const forward = forwardPass(shape, mode === "anomaly" ? "predict" : "classify", weights);
  const scoreBatch = mode === "anomaly" ? scoreByPredictionError : classify;
  return (units) => {
    let batch = new Batch(mostRows, shape.window);
    let placed: Placed[] = [];
    const results = units.map((features) => {
      const margins = new Float32Array(features.length / featureCount);
      for (const [from, to] of windowsOf(margins.length, shape.window)) {
        const window = features.subarray(from * featureCount, to * featureCount);
        let slot = batch.add(window);
        if (slot === null) {
          scoreBatch(forward, batch, placed);
          [batch, placed] = [new Batch(mostRows, shape.window), []];
          slot = batch.add(window) ?? 0;
        }
        placed.push({ slot, margins: margins.subarray(from, to) });
      }
      return margins;
    });
    if (placed.length > 0) scoreBatch(forward, batch, placed);
    return results;
  };
}

function forwardPass(shape: EncoderShape, head: string, weights: Float32Array): Forward {
  const tensors = tensorsOf(shape, weights);
  const key = JSON.stringify([shape, head]);
  const run =
    compiled.get(key) ??
    jit((own: Tensors, inputs: np.Array, segments: np.Array) => {
      const output = dense(own, head, encode(shape, own, inputs, segments));
      tree.dispose(own);
      return output;
    });
  compiled.set(key, run);
  return (inputs, { segments, rowsUsed }) => {
    const rows = batchRows.find((size) => size >= rowsUsed) ?? mostRows;
    const slots = rows * shape.window;
    return run(
      tree.ref(tensors),
      np.array(inputs.subarray(0, slots * inputWidth), { shape: [rows, shape.window, inputWidth] }),
      np.array(segments.subarray(0, slots), { shape: [rows, shape.window] }),
    ).dataSync() as Float32Array;
  };
}

function classify(forward: Forward, batch: Batch, placed: Placed[]): void {
  const logits = forward(batch.inputs, batch);
  for (const { slot, margins } of placed) margins.set(logits.subarray(slot, slot + margins.length));
}

/**
 * The log of the error in predicting each flow's own fields and its context, each while it is
 * masked.
 */
function scoreByPredictionError(forward: Forward, batch: Batch, placed: Placed[]): void {
  for (const pass of [0, 1]) {
    const inputs = batch.inputs.slice();
    const hidden = placed.flatMap(({ slot, margins }) =>
      Array.from(margins, (_, flow) => ({
        slot: slot + flow,
        margins,
        flow,
        part: (flow + pass) % 2 ? parts.own : parts.context,
      })),
    );
    for (const { slot, part } of hidden) mask(inputs, slot, part);
    const predicted = forward(inputs, batch);
    for (const { slot, margins, flow, part } of hidden) {
      let error = margins[flow] as number;
      for (let at = slot * inputWidth + part.from; at < slot * inputWidth + part.to; at++) {
        error += ((predicted[at] as number) - (batch.inputs[at] as number)) ** 2;
      }
      margins[flow] = pass === 0 ? error : 2 * Math.log(error + 1e-3);
    }
  }
}
