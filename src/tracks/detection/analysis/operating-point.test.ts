import { describe, expect, it } from "vitest";
import { operatingPoint, workloadOf } from "./operating-point.js";

const corpus = {
  flow_count: 100_000,
  eval_unit_count: 2000,
  strata: {
    "host_egress:benign": 100,
    "pair_timeline:benign": 800,
    "host_egress:malicious": 75,
    "host_egress:mixed": 25,
    "pair_timeline:unlabelled": 1000,
  },
};

/** Ten units of a stratum, each from a host of its own. */
function units(stratum, flagged, cost_usd = 0.15) {
  const [unit_type, gold_label] = stratum.split(":");
  return Array.from({ length: 10 }, (_, n) => {
    const verdict = n < flagged ? "malicious" : "benign";
    return {
      unit_type,
      gold_label,
      verdict,
      cost_usd,
      capture: stratum,
      src_ip: `10.0.0.${n}`,
      weight: 1,
    };
  });
}

const benign = [...units("host_egress:benign", 9), ...units("pair_timeline:benign", 0)];
const sample = [...benign, ...units("host_egress:malicious", 10), ...units("host_egress:mixed", 2)];
const at = (rows, traffic) => operatingPoint(rows, corpus, workloadOf(traffic, corpus));

describe("operatingPoint", () => {
  it("prices 50 million flows a day, 50 to a unit, at $0.150 a unit as $150,000", () => {
    expect(workloadOf({ flowsPerDay: 50e6 }, corpus)).toMatchObject({
      flows_per_unit: 50,
      prevalence: 0.1,
    });
    expect(at(sample, { flowsPerDay: 50e6 }).cost_usd_per_day).toBeCloseTo(150_000);
  });

  it("re-weights the sample's rates to the corpus's strata", () => {
    const point = at(sample, { flowsPerDay: 1e6, flowsPerUnit: 100, prevalence: 0.01 });
    expect(point).toMatchObject({
      fpr: { value: expect.closeTo(0.1, 9) },
      recall: { value: expect.closeTo(0.8, 9) },
      false_alerts_per_day: { value: expect.closeTo(990) },
      precision: { value: expect.closeTo(80 / 1070, 9) },
      cost_usd_per_true_detection: expect.closeTo(1500 / 80),
      unsampled_strata: [],
    });
    expect(point.precision.low).toBeLessThan(point.precision.value);
  });

  it("weighs the cost of positive units by the prevalence", () => {
    const rows = [...benign, ...units("host_egress:mixed", 5, 1.15)];
    expect(at(rows, { flowsPerDay: 5000, prevalence: 0.02 }).cost_usd_per_day).toBeCloseTo(17);
  });

  it("leaves unknown what wasn't measured", () => {
    expect(at(benign, { flowsPerDay: 5000 })).toMatchObject({
      false_alerts_per_day: { value: expect.closeTo(9) },
      precision: { value: null },
      cost_usd_per_true_detection: null,
      unsampled_strata: ["host_egress:malicious", "host_egress:mixed"],
    });
    expect(
      at([...sample, ...units("host_egress:mixed", 1, null)], { flowsPerDay: 5000 })
        .cost_usd_per_day,
    ).toBeNull();
  });
});
