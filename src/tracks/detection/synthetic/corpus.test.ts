import { describe, expect, test } from "vitest";
import { countBy, groupBy, unique } from "../../../support/collections.js";
import { hashOf } from "../../../support/hash.js";
import { sum } from "../../../support/numbers.js";
import { Random } from "../../../support/random.js";
import { attacks } from "./attacks/registry.js";
import { synthesiseCorpus } from "./corpus.js";
import { bundledSample, generatorVersion } from "./sample.js";

const flowsOf = (options) =>
  [...synthesiseCorpus(options)].flatMap(({ capture, flows }) =>
    flows.map((flow) =>
      Object.assign(flow, {
        capture,
        host: `${capture} ${flow.src_ip}`,
        positive: flow.family !== null,
      }),
    ),
  );
const bucketOf = (flow) => Math.floor(flow.ts_start / 300);
const commonest = (values) =>
  [...countBy(values, (value) => value)].sort((a, b) => b[1] - a[1])[0][0];
const isInside = (address) => /^(10|172\.16|192\.168)\./.test(address);
const notWeb = (flow) => flow.protocol === "TCP" && flow.dst_port !== 80 && flow.dst_port !== 443;

function unitsOf(flows) {
  return [...groupBy(flows, (flow) => flow.host).values()].flatMap((own) => {
    const buckets = [...groupBy(own, bucketOf).values()];
    const fansOut = buckets.some(
      (bucket) => unique(bucket.map((flow) => flow.dst_ip)).length >= 10,
    );
    return (fansOut ? buckets : [...groupBy(own, (flow) => flow.dst_ip).values()]).map(
      (members) => {
        const share = members.filter((flow) => flow.positive).length / members.length;
        const gold = share === 0 ? "benign" : share >= 0.8 ? "malicious" : "mixed";
        return {
          flows: members,
          host: own[0].host,
          type: fansOut ? "host_egress" : "pair_timeline",
          gold,
          positive: share > 0,
        };
      },
    );
  });
}

function mcc(rows, flags) {
  const cells = countBy(rows, (row) => `${flags(row)} ${row.positive}`);
  const [tp, fp, fn, tn] = ["true true", "true false", "false true", "false false"].map(
    (key) => cells.get(key) ?? 0,
  );
  return (tp * tn - fp * fn) / Math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) || 0;
}

/** Five-fold MCC of a look-up table from the feature to the label, at whichever threshold suits the table best. */
function giveaway(rows, feature, groupOf) {
  const random = new Random("folds");
  const scored = [...groupBy(rows, groupOf).values()].flatMap((group) => {
    const fold = random.int(0, 4);
    return group.map((row) => ({ fold, value: feature(row), positive: row.positive, score: 0 }));
  });
  for (const same of groupBy(scored, (row) => row.value).values()) {
    for (const [fold, held] of groupBy(same, (row) => row.fold)) {
      const seen = same.filter((row) => row.fold !== fold);
      const score = seen.filter((row) => row.positive).length / (seen.length + 1);
      for (const row of held) row.score = score;
    }
  }
  return Math.max(
    ...[0.15, 0.3, 0.5].map((threshold) => mcc(scored, (row) => row.score > threshold)),
  );
}

const flowFeatures = {
  "destination port": (flow) => flow.dst_port,
  "source port": (flow) => flow.src_port >> 10,
  direction: (flow) => `${isInside(flow.src_ip)} ${isInside(flow.dst_ip)}`,
  "source address": (flow) => flow.src_ip,
  "destination address": (flow) => flow.dst_ip,
  time: bucketOf,
  capture: (flow) => flow.capture,
};
const unitFeatures = {
  ...Object.fromEntries(
    Object.entries(flowFeatures).map(([name, feature]) => [
      name,
      (unit) => commonest(unit.flows.map(feature)),
    ]),
  ),
  "unit type": (unit) => unit.type,
  "unit size": (unit) => Math.floor(Math.log2(unit.flows.length)),
};

describe.each([bundledSample.seed, 1, 2])("40,000 flows from seed %i", (seed) => {
  const flows = flowsOf({ ...bundledSample, seed });
  const units = unitsOf(flows);

  test("fill all six strata, with every attack, dozens of attacking hosts and some clean networks", () => {
    const strata = countBy(units, (unit) => `${unit.type}:${unit.gold}`);
    const malicious = flows.filter((flow) => flow.positive);
    expect(strata.size).toBe(6);
    expect(Math.min(...strata.values())).toBeGreaterThanOrEqual(20);
    expect(unique(malicious.map((flow) => flow.family)).sort()).toEqual(attacks.names().sort());
    expect(unique(malicious.map((flow) => flow.host)).length).toBeGreaterThanOrEqual(48);
    expect(unique(flows.map((flow) => flow.capture))).toHaveLength(12);
    expect(unique(malicious.map((flow) => flow.capture))).toHaveLength(9);
  });

  test("no one feature gives away a unit's label", () => {
    for (const [name, feature] of Object.entries(unitFeatures)) {
      expect(
        giveaway(units, feature, (unit) => unit),
        name,
      ).toBeLessThan(0.5);
    }
  });

  test("no one feature gives away the flows of a host not seen before", () => {
    for (const [name, feature] of Object.entries(flowFeatures)) {
      expect(
        giveaway(flows, feature, (flow) => flow.host),
        name,
      ).toBeLessThan(0.5);
    }
  });

  test("flagging TCP to ports other than the web's scores poorly", () => {
    expect(mcc(units, (unit) => unit.flows.some(notWeb))).toBeLessThan(0.3);
  });
});

test("the probe does catch a feature that gives the label away", () => {
  const flows = flowsOf({ flows: 8000, seed: 1 });
  expect(
    giveaway(
      flows,
      (flow) => (flow.positive ? 6667 : flow.dst_port),
      (flow) => flow.host,
    ),
  ).toBeGreaterThan(0.9);
});

test("addresses are private, multicast, or kept for benchmarks and documentation", () => {
  const addresses = unique(flowsOf(bundledSample).flatMap((flow) => [flow.src_ip, flow.dst_ip]));
  const reserved = /^(198\.1[89]|192\.0\.2|198\.51\.100|203\.0\.113|224|239)\./;
  expect(addresses.filter((address) => !isInside(address) && !reserved.test(address))).toEqual([]);
});

test.each([1, 37, 2001, 12_345])("a corpus of %i flows has exactly that many", (flows) => {
  expect(
    sum([...synthesiseCorpus({ flows, seed: 3 })].map((network) => network.flows.length)),
  ).toBe(flows);
});

test("a huge corpus comes in networks of bounded size", () => {
  const [first] = synthesiseCorpus({ flows: 1e9, seed: 3 });
  expect(first.flows.length).toBeLessThan(100_000);
});

test("the generator's version moves with its output", () => {
  const digest = hashOf(
    [...synthesiseCorpus(bundledSample)].map(({ flows }) =>
      flows.filter((_, index) => index % 50 === 0),
    ),
  );
  expect({ generatorVersion, digest }).toEqual({ generatorVersion: 2, digest: "50c867296db0cae5" });
});
