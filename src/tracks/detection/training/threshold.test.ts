import { expect, it } from "vitest";
import { featureCount } from "../detectors/features/flow-features.js";
import { synthesiseNetwork } from "../synthetic/network.js";
import { fitThreshold } from "./threshold.js";

const [flow] = synthesiseNetwork({ seed: 1, flows: 1 });

/** Hosts whose units get the given margins, and the scorer that gives them. */
function threshold(real, synthetic, rate) {
  const margins = [...real.flat(), ...(real.length < 50 ? synthetic.flat() : [])];
  const scorer = (units) =>
    units.map((rows) => new Float32Array(rows.length / featureCount).fill(margins.shift()));
  const hosts = (some) => some.map((units) => units.map(() => ({ flows: [flow] })));
  return fitThreshold(scorer, { real: hosts(real), synthetic: hosts(synthetic) }, rate);
}

const ranked = (count) => Array.from({ length: count }, (_, rank) => [rank]);

it("lets through the chosen share of clean units and no more", () => {
  expect(threshold(ranked(100), [[500]], 0.05)).toEqual({
    margin: 94.001,
    false_alarm_rate: 0.05,
    real_hosts: 100,
    synthetic_hosts: 0,
  });
  expect(threshold(ranked(100), [], 0).margin).toBe(99.001);
});

it("counts a host once, however many units it has", () => {
  expect(threshold([...ranked(99), Array(200).fill(500)], [], 0.02).margin).toBe(97.001);
});

it("lets synthetic hosts stand in for just the real ones that are lacking", () => {
  const synthetic = ranked(100).map(([rank]) => [100 + rank]);
  // Ten hosts are lacking, so each synthetic host is a tenth of one, and 2% of fifty hosts is ten of them.
  expect(threshold(ranked(40), synthetic, 0.02)).toMatchObject({
    margin: 189.001,
    synthetic_hosts: 100,
  });
});
