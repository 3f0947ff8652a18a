import { expect, it } from "vitest";
import { bestFloor, paretoFront, spreadOut } from "./pareto.js";

const points = (...pairs) => pairs.map(([price, value]) => ({ price, value }));

it("keeps on the front what nothing beats for the same price or less, and both of two equals", () => {
  const all = points([5, 0.9], [0, 0.3], [0, 0.2], [1, 0.6], [1, 0.6], [2, 0.6], [9, 0.8]);
  expect(paretoFront(all, "higher")).toEqual(points([0, 0.3], [1, 0.6], [1, 0.6], [5, 0.9]));
  expect(paretoFront(all, "lower")).toEqual(points([0, 0.2]));
});

it("finds the best floor in the metric's direction, passing over unknown figures", () => {
  const entries = Object.entries({ low: 0.1, high: 0.7, unknown: null }).map(
    ([provider, value]) => ({
      ...{ provider, section: "floor" },
      scores: { m: { value } },
    }),
  );
  entries.push({ provider: "model", section: "ranked", scores: { m: { value: 1 } } });
  expect(bestFloor(entries, { name: "m", better: "higher" })).toEqual({
    label: "high",
    value: 0.7,
  });
  expect(bestFloor(entries, { name: "m", better: "lower" })).toEqual({ label: "low", value: 0.1 });
});

it("moves names a line apart, and no lower than the bottom", () => {
  expect(spreadOut([100, 50, 49, 0, 0], 10, 0)).toEqual([100, 50, 40, 10, 0]);
});
