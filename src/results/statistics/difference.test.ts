import { describe, expect, it } from "vitest";
import {
  falseDiscoveries,
  toyRow,
  toyScoreboard,
  usualWorld,
} from "../../../test/support/simulated-hosts.js";
import { pairedDifference } from "./difference.js";

const [mcc, recall] = toyScoreboard.metrics;
const positives = (count, hosts, flags) =>
  Array.from({ length: count }, (_, n) => toyRow(`u${n}`, `h${n % hosts}`, true, flags(n)));

describe("pairedDifference", () => {
  it("finds a difference that isn't there at most 7% of the time", () => {
    for (const share of falseDiscoveries(usualWorld, 600)) {
      expect(share).toBeLessThanOrEqual(0.07);
      expect(share).toBeGreaterThan(0.02);
    }
  });

  it("can't be sure of anything on five hosts, however many units they have", () => {
    const sides = [positives(500, 5, () => true), positives(500, 5, (n) => n < 52)];
    expect(pairedDifference(toyScoreboard, recall, sides)).toMatchObject({
      value: expect.closeTo(52 / 500 - 1),
      p_value: 2 / 32,
      significant: false,
      smallest_detectable: null,
    });
    expect(pairedDifference(toyScoreboard, recall, sides, "unit")).toMatchObject({
      significant: true,
    });
  });

  it("agrees with the sign test and the paired t interval when units are independent", () => {
    // B wins 40 units and loses 25: the exact two-sided sign test gives 0.0817.
    const sides = [positives(200, 200, (n) => n >= 40), positives(200, 200, (n) => n < 175)];
    const difference = pairedDifference(toyScoreboard, recall, sides);
    const error = Math.sqrt((65 - 15 ** 2 / 200) / 199 / 200);
    expect(Math.abs(difference.p_value - 0.0817)).toBeLessThan(0.02);
    expect(difference.low).toBeCloseTo(0.075 - 1.972 * error, 3);
    expect(difference.smallest_detectable).toBeCloseTo((1.972 + 0.843) * error, 3);
  });

  it("leaves room for unseen hosts where both answered alike", () => {
    const rows = positives(40, 10, (n) => n % 3 > 0);
    expect(pairedDifference(toyScoreboard, recall, [rows, rows])).toMatchObject({
      value: 0,
      p_value: 1,
      low: expect.closeTo(-0.2775, 3),
      high: expect.closeTo(0.2775, 3),
    });
  });

  it("is unknown where the figure is", () => {
    const rows = positives(40, 10, () => true);
    expect(pairedDifference(toyScoreboard, mcc, [rows, rows])).toMatchObject({
      value: null,
      p_value: null,
    });
    expect(pairedDifference(toyScoreboard, recall, [[], []])).toMatchObject({
      value: null,
      significant: false,
    });
  });
});
