import { describe, expect, it } from "vitest";
import { mean } from "../../../../support/numbers.js";
import { Random } from "../../../../support/random.js";
import { featureCount } from "../../detectors/features/flow-features.js";
import { forestScorer } from "../../detectors/trees/forest.js";
import { mixture, windowFlows } from "../examples.js";
import { attackFamilies } from "../traffic/varied-attacks.js";
import { syntheticTrainingData } from "../training-data.js";
import { fitEncoder, initialWeights } from "./fit-encoder.js";
import { fitForest } from "./fit-forest.js";

const settings = {
  host_egress_fanout_K: 10,
  host_egress_window_minutes: 5,
  max_flows_per_unit: 1000,
};
const { plain } = syntheticTrainingData(new Random(1), {
  settings,
  families: attackFamilies(),
  count: 40,
});
const examples = mixture([{ examples: plain, shares: [0.5, 0.5, 0] }]);

describe("the encoder", () => {
  const shape = { layers: 1, width: 16, heads: 2, window: windowFlows };
  async function fit(seed, labelled, steps) {
    const losses = [];
    const random = new Random(seed);
    const course = { masked: examples, labelled, steps, pretraining: 0, rate: 0.03 };
    const weights = await fitEncoder(
      random,
      shape,
      initialWeights(random, shape),
      course,
      async (loss) => {
        losses.push(loss);
      },
    );
    return { weights, first: mean(losses.slice(0, 5)), last: mean(losses.slice(-5)) };
  }

  it.each([
    ["masked-flow prediction", []],
    ["the supervised head", examples],
  ])("lowers the loss of %s", async (_, labelled) => {
    const { first, last } = await fit(1, labelled, 70);
    expect(last).toBeLessThan(0.7 * first);
  });

  it("is the same from the same seed, and not from another", async () => {
    const { weights } = await fit(1, examples, 3);
    expect((await fit(1, examples, 3)).weights).toEqual(weights);
    expect((await fit(2, examples, 3)).weights).not.toEqual(weights);
  });
});

describe("boosting", () => {
  it("lowers the loss, and learns a rule that needs two features at once", async () => {
    const random = new Random(1);
    const isBad = (row) => row[3] > 0.5 && row[40] < 0.5;
    const draw = () => Float32Array.from({ length: featureCount }, () => random.next());
    const rows = Array.from({ length: 1500 }, draw);
    const taught = rows.map((row) => ({
      features: row,
      labels: Uint8Array.of(isBad(row)),
      weights: Float32Array.of(1),
    }));
    const shape = { trees: 60, depth: 2 };
    const losses = [];
    const weights = await fitForest(random, shape, taught, async (loss) => {
      losses.push(loss);
    });
    expect(losses[0]).toBeCloseTo(Math.LN2, 3);
    expect(losses.at(-1)).toBeLessThan(0.2);
    const fresh = Array.from({ length: 300 }, draw);
    const right = forestScorer(
      shape,
      weights,
    )(fresh).map(([margin], at) => Number(margin > 0 === isBad(fresh[at])));
    expect(mean(right)).toBeGreaterThan(0.95);
  });
});
