import { beforeAll, expect, it } from "vitest";
import { indexFlows, twoSmallNetworks } from "../../../../test/support/two-networks.js";
import { workspace } from "../../../../test/support/workspace.js";
import { drawSample, namedUnit } from "./draw-sample.js";

const folder = workspace();
const { sampling } = folder.config();
const unknown = { src_ip: "10.9.9.9", dst_ip: "192.0.2.1", ts_start: 5, Label: "unknown" };
let index;
let units;

beforeAll(async () => {
  index = await indexFlows(folder, folder.config(), [...twoSmallNetworks(), unknown]);
  units = folder.readJsonl(index.path, "eval_units.jsonl");
});

const stratumOf = (id) =>
  units
    .filter((unit) => unit.eval_unit_id === id)
    .map((unit) => `${unit.unit_type}:${unit.gold_label}`)[0];

it("rotates through the strata, so that every mode is a balanced prefix of one order", async () => {
  const { unitIds: all } = await drawSample(index, sampling, "all");
  expect(all).toHaveLength(units.length - 1);
  expect(
    [all.slice(0, 6), all.slice(6, 12)].map((turn) => new Set(turn.map(stratumOf)).size),
  ).toEqual([6, 6]);
  expect((await drawSample(index, sampling, "smoke")).unitIds).toEqual(all.slice(0, 8));
  expect((await drawSample(index, sampling, "smoke", 20)).unitIds).toEqual(all.slice(0, 20));
  const sized = (full) => drawSample(index, { ...sampling, full }, "full");
  expect((await sized({ units_per_stratum: 2, full_unit_cap: 99 })).unitIds).toEqual(
    all.slice(0, 12),
  );
  expect((await sized({ units_per_stratum: 2, full_unit_cap: 7 })).unitIds).toEqual(
    all.slice(0, 7),
  );
});

it("depends on the seed, and reports short strata", async () => {
  const [first, second] = await Promise.all(
    [7, 8].map((sample_seed) => drawSample(index, { ...sampling, sample_seed }, "full")),
  );
  expect(first.unitIds).not.toEqual(second.unitIds);
  expect(first.shortStrata["host_egress:mixed"]).toBe(index.manifest.strata["host_egress:mixed"]);
});

it("refuses a unit that is unlabelled or unknown, and an index with nothing to score", async () => {
  await expect(
    namedUnit(index, units.find((unit) => unit.gold_label === "unlabelled").eval_unit_id),
  ).rejects.toThrow("can't be scored");
  await expect(namedUnit(index, "he-0")).rejects.toThrow('no unit "he-0"');
  await expect(
    drawSample(
      await indexFlows(folder, folder.config(), [unknown], "unknown.csv"),
      sampling,
      "smoke",
    ),
  ).rejects.toThrow("--assume benign");
});
