import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  coverage,
  toyRow,
  toyScoreboard,
  usualWorld,
} from "../../../test/support/simulated-hosts.js";
import { estimate } from "./estimate.js";
import { findMetric } from "./metrics.js";
import { passAtK } from "./pass-k.js";
import { tQuantile } from "./student-t.js";

const [mcc, recall, fpr] = toyScoreboard.metrics;
const many = (count, make) => Array.from({ length: count }, (_, n) => toyRow(`u${n}`, ...make(n)));

describe("estimate", () => {
  it("covers the truth 92 to 98% of the time on 40 unequal hosts whose errors bunch", () => {
    for (const share of coverage(usualWorld, 2000)) {
      expect(share).toBeGreaterThanOrEqual(0.92);
      expect(share).toBeLessThanOrEqual(0.98);
    }
  });

  it("gives Wilson's interval where all are right or all wrong, counting a host once", () => {
    const rows = many(100, (n) => [`h${n % 10}`, true, true]);
    expect(estimate(toyScoreboard, recall, rows)).toMatchObject({
      value: 1,
      low: expect.closeTo(0.7225, 4),
      high: 1,
    });
    expect(estimate(toyScoreboard, recall, rows, "unit").low).toBeCloseTo(0.963, 3);
    const quiet = many(10, (n) => [`h${n}`, false, false]);
    expect(estimate(toyScoreboard, fpr, quiet)).toMatchObject({
      value: 0,
      low: 0,
      high: expect.closeTo(0.2775, 4),
    });
  });

  it("doesn't call a perfect MCC on eight units certain", () => {
    const perfect = estimate(
      toyScoreboard,
      mcc,
      many(8, (n) => [`h${n}`, n < 4, n < 4]),
    );
    expect(perfect).toMatchObject({ value: 1, high: 1, rough: true });
    expect(perfect.low).toBeLessThan(0.5);
  });

  it("gives no interval for one host, or one infected host, and no value for no rows", () => {
    const none = { low: null, high: null, rough: true };
    expect(
      estimate(
        toyScoreboard,
        recall,
        many(50, (n) => ["h", true, n > 9]),
      ),
    ).toMatchObject({ value: 0.8, ...none });
    const oneInfected = many(90, (n) => [`h${n % 30}`, n % 30 === 0, n % 15 === 0]).map((row) => ({
      ...row,
      weight: 1 / 3,
    }));
    expect(estimate(toyScoreboard, mcc, oneInfected)).toMatchObject({ clusters: 30, ...none });
    expect(estimate(toyScoreboard, mcc, [])).toMatchObject({ value: null, clusters: 0, ...none });
  });

  it("counts only the hosts that a rate rests on, and weighs a large one as such", () => {
    const rows = [
      ...many(90, () => ["big", true, true]),
      ...many(40, (n) => [`h${n}`, n < 10, n < 5]),
    ];
    expect(estimate(toyScoreboard, recall, rows)).toMatchObject({
      clusters: 11,
      effective_clusters: expect.closeTo(100 ** 2 / (90 ** 2 + 10), 5),
      rough: true,
    });
    expect(estimate(toyScoreboard, fpr, rows)).toMatchObject({
      clusters: 30,
      effective_clusters: 30,
      rough: false,
    });
  });

  it("calls MCC rough where hosts are many but infected ones few", () => {
    const rows = many(300, (n) => [`h${n % 100}`, n % 100 < 3, n % 100 < 4]);
    expect(estimate(toyScoreboard, mcc, rows)).toMatchObject({
      effective_clusters: 100,
      rough: true,
    });
  });

  it("never splits the groups of a mean over groups, and refuses an unknown clustering", () => {
    const rows = many(20, (n) => [`h${n % 4}`, true, n > 3]);
    expect(
      estimate(toyScoreboard, { ...recall, finestCluster: "host" }, rows, "unit").cluster,
    ).toBe("host");
    expect(() => estimate(toyScoreboard, recall, rows, "hosts")).toThrow('did you mean "host"');
  });

  it("knows no mean cost if one cost is unknown", () => {
    const rows = many(4, (n) => [`h${n}`, true, true]);
    const cost = findMetric(toyScoreboard, "cost_usd");
    expect(estimate(toyScoreboard, cost, rows).value).toBeCloseTo(0.01);
    expect(
      estimate(toyScoreboard, cost, [...rows, { ...rows[0], cost_usd: null }]).value,
    ).toBeNull();
  });

  it("keeps the value inside its interval, and the interval inside the metric's range", () => {
    const units = fc.array(
      fc.tuple(fc.constantFrom("a", "b", "c", "d"), fc.boolean(), fc.boolean()),
      {
        maxLength: 30,
      },
    );
    const holds = (drawn, metric) => {
      const { value, low, high } = estimate(
        toyScoreboard,
        metric,
        many(drawn.length, (n) => drawn[n]),
      );
      return (
        low === null ||
        (metric.range[0] <= low && low <= value && value <= high && high <= metric.range[1])
      );
    };
    fc.assert(fc.property(units, fc.constantFrom(mcc, recall, fpr), holds), {
      seed: 1,
      numRuns: 500,
    });
  });
});

it("gives Student's t as the tables do", () => {
  const table = [
    [1, 12.7062],
    [2, 4.3027],
    [5, 2.5706],
    [30, 2.0423],
    [50_000, 1.96],
  ];
  for (const [degrees, t] of table) expect(tQuantile(0.975, degrees)).toBeCloseTo(t, 3);
});

it("gives pass^k as the mean of C(successes, k) / C(tries, k)", () => {
  const tries = {
    a: [true, true, true],
    b: [true, true, false],
    c: [false, false, false],
    d: [true],
  };
  const rows = Object.entries(tries).flatMap(([id, flags]) =>
    flags.map((flag) => toyRow(id, "h", true, flag)),
  );
  expect(passAtK(toyScoreboard, rows)).toEqual({
    1: expect.closeTo((1 + 2 / 3 + 0 + 1) / 4),
    2: expect.closeTo((1 + 1 / 3 + 0) / 3),
    3: expect.closeTo(1 / 3),
  });
  expect(passAtK(toyScoreboard, [])).toEqual({});
});
