import { defaultDevice, init, nn, numpy as np } from "@jax-js/jax";
import { type EncoderShape, layoutOf } from "./layout.js";

export type Tensors = Record<string, np.Array>;

export async function startBackend(): Promise<void> {
  await init("wasm");
  defaultDevice("wasm");
}

export function tensorsOf(shape: EncoderShape, weights: Float32Array): Tensors {
  return Object.fromEntries(
    layoutOf(shape).map(({ name, dimensions, offset, size }) => [
      name,
      np.array(weights.slice(offset, offset + size), { shape: dimensions }),
    ]),
  );
}

/**
 * A pre-norm transformer. `inputs` is [rows, window, inputWidth]; flows attend to those with the
 * same number in `segments`, [rows, window]. Gives [rows × window, width]. As everywhere in jax-js,
 * it consumes its arrays, but it only borrows `tensors`.
 */
export function encode(
  shape: EncoderShape,
  tensors: Tensors,
  inputs: np.Array,
  segments: np.Array,
): np.Array {
  const [rows = 0, window = 0] = inputs.shape;
  const querySegments = segments.ref.reshape([rows, 1, window, 1]);
  const keySegments = segments.reshape([rows, 1, 1, window]);
  const apart = np.notEqual(querySegments, keySegments);
  const attentionMask = np.where(apart, -1e4, 0).astype(np.float32);
  let state = dense(tensors, "embed", inputs.reshape([rows * window, -1]));
  for (let layer = 0; layer < shape.layers; layer++) {
    const attended = attend(shape, tensors, layer, normalise(state.ref), attentionMask.ref);
    state = state.add(dense(tensors, `mix${layer}`, attended));
    const hidden = nn.relu(dense(tensors, `up${layer}`, normalise(state.ref)));
    state = state.add(dense(tensors, `down${layer}`, hidden));
  }
  attentionMask.dispose();
  return normalise(state);
}

export function dense(tensors: Tensors, name: string, input: np.Array): np.Array {
  const [weight, bias] = [tensors[`${name}.weight`], tensors[`${name}.bias`]];
  if (!weight || !bias) throw new Error(`The encoder has no layer "${name}".`);
  return np.matmul(input, weight.ref).add(bias.ref);
}

function attend(
  shape: EncoderShape,
  tensors: Tensors,
  layer: number,
  state: np.Array,
  attentionMask: np.Array,
): np.Array {
  const [rows = 0, , window = 0] = attentionMask.shape;
  const headWidth = shape.width / shape.heads;
  const project = (name: string): np.Array =>
    dense(tensors, `${name}${layer}`, state.ref).reshape([rows, window, shape.heads, headWidth]);
  const query = project("query").transpose([0, 2, 1, 3]);
  const key = project("key").transpose([0, 2, 3, 1]);
  const value = project("value").transpose([0, 2, 1, 3]);
  state.dispose();
  const attention = nn.softmax(
    np
      .matmul(query, key)
      .mul(headWidth ** -0.5)
      .add(attentionMask),
    -1,
  );
  return np
    .matmul(attention, value)
    .transpose([0, 2, 1, 3])
    .reshape([rows * window, shape.width]);
}

function normalise(state: np.Array): np.Array {
  const power = np.square(state.ref).mean(-1, { keepdims: true });
  return state.mul(np.reciprocal(np.sqrt(power.add(1e-5))));
}
