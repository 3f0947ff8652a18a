import { readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { parquetSource, withDatabase } from "../src/support/database.js";
import { sum } from "../src/support/numbers.js";
import { buildIndex } from "../src/tracks/detection/indexing/build-index.js";
import { cutCorpus } from "../src/tracks/detection/sampling/cut-corpus.js";
import { writeSyntheticCorpus } from "../src/tracks/detection/synthetic/write-corpus.js";
import type { StoredIndex } from "../src/tracks/detection/truth/manifest.js";
import { describeWithSharedData, sharedData } from "./support/shared-data.js";
import { workspace } from "./support/workspace.js";

const space = workspace();
const indexOf = (path, overrides) => buildIndex(space.config(overrides), { paths: [path] });

/** Each unit as text: its capture's name, its type, its gold label, and every field and label of its flows. */
async function unitsOf({ path, manifest }) {
  const table = (name) => parquetSource(join(path, `${name}.parquet`));
  const rows = await withDatabase((database) =>
    database.rows(`
      SELECT u.capture_id, unit_type, gold_label, md5(string_agg([f.src_ip, f.dst_ip, ts_start::TEXT, protocol, src_port::TEXT,
        dst_port::TEXT, bytes_in::TEXT, bytes_out::TEXT, pkts_in::TEXT, pkts_out::TEXT, tcp_flags, flow_duration_ms::TEXT,
        sampling_rate::TEXT, label::TEXT, family]::TEXT ORDER BY flow_id)) AS digest
      FROM ${table("units")} u JOIN ${table("unit_labels")} g USING (eval_unit_id)
      JOIN ${table("flows")} f ON f.capture_id = u.capture_id AND f.src_ip = u.src_ip AND coalesce(u.dst_ip, f.dst_ip) = f.dst_ip
        AND flow_id BETWEEN first_flow_id AND last_flow_id
      JOIN ${table("labels")} l USING (flow_id) GROUP BY eval_unit_id, u.capture_id, unit_type, gold_label`),
  );
  const names = new Map(manifest.captures.map(({ capture_id, name }) => [capture_id, name]));
  return rows.map(
    (row) => `${names.get(row.capture_id)} ${row.unit_type}:${row.gold_label} ${row.digest}`,
  );
}

/** Cuts, indexes the cut, and checks that its units are all units of the original. */
async function cutAndCompare(index, name, unitsPerStratum, overrides) {
  const summary = await cutCorpus(index, { path: space.path(name), unitsPerStratum, seed: 7 });
  const again = await indexOf(space.path(name), overrides);
  const [before, after] = [new Set(await unitsOf(index)), await unitsOf(again)];
  expect(after.filter((unit) => !before.has(unit))).toEqual([]);
  expect(after).toHaveLength(sum(Object.values(summary.strata)) + summary.qualifying_unit_count);
  expect(again.manifest.flow_count).toBe(summary.flow_count);
  return { summary, manifest: again.manifest };
}

let synthetic: StoredIndex;
beforeAll(async () => {
  await writeSyntheticCorpus({ path: space.path("whole.csv"), flows: 12_000, seed: 5 });
  synthetic = await indexOf(space.path("whole.csv"));
}, 60_000);

test("the command synthesises Parquet that indexes as the CSV does, and won't overwrite it", async () => {
  const args = ["sample", "--out", "new folder/flows.parquet", "--flows", "12000", "--seed", "5"];
  const first = await space.socbench(args);
  expect(first.stdout).toContain("Wrote 12,000 synthetic flows of 6 networks");
  expect(first.stdout).toContain("Next: socbench build-index 'new folder/flows.parquet'");
  const { manifest } = await indexOf(space.path("new folder/flows.parquet"));
  expect(manifest.dataset_hash).toBe(synthetic.manifest.dataset_hash);
  expect(manifest).toMatchObject({
    flow_count: 12_000,
    unlabelled_flow_count: 0,
    caveats: [expect.stringContaining("synthetic")],
  });

  expect(await space.socbench(args)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("already exists"),
  });
  expect(readdirSync(space.path("new folder"))).toEqual(["flows.parquet"]);
});

test("the command's cut depends on the seed alone", async () => {
  const args = [
    "--dataset-hash",
    synthetic.manifest.dataset_hash,
    "--units-per-stratum",
    "2",
    "--seed",
    "3",
    "--json",
  ];
  const printed = (await space.socbench(["sample", "--out", "by-command.csv", ...args])).json();
  expect(Object.values(printed.strata)).toEqual([2, 2, 2, 2, 2, 2]);
  for (const seed of [3, 4])
    await cutCorpus(synthetic, { path: space.path(`${seed}.csv`), unitsPerStratum: 2, seed });
  expect(space.read("3.csv")).toBe(space.read("by-command.csv"));
  expect(space.read("4.csv")).not.toBe(space.read("by-command.csv"));
});

test.each(["cut.csv", "cut.parquet"])(
  "%s keeps its units, captures, families and synthetic mark",
  async (name) => {
    const { summary, manifest } = await cutAndCompare(synthetic, name, 4);
    expect(Object.values(summary.strata)).toEqual([4, 4, 4, 4, 4, 4]);
    expect(summary.qualifying_unit_count).toBeGreaterThan(0);
    expect(manifest.caveats).toEqual(synthetic.manifest.caveats);
  },
);

test("a cut follows the index's own unit settings, even where a host fans out only across parts", async () => {
  const overrides = {
    index: { host_egress_fanout_K: 6, host_egress_window_minutes: 2, max_flows_per_unit: 5 },
  };
  await cutAndCompare(await indexOf(space.path("whole.csv"), overrides), "parts.csv", 8, overrides);
});

test("an index with no labels can't be cut, and nothing is written", async () => {
  const index = await indexOf(
    space.write(
      "bare.csv",
      `${space
        .read("whole.csv")
        .split("\n", 9)
        .map((line) => line.split(",", 13))
        .join("\n")}\n`,
    ),
  );
  const path = space.path("nothing.csv");
  await expect(cutCorpus(index, { path, unitsPerStratum: 1, seed: 1 })).rejects.toThrow(
    /no labelled units/,
  );
  expect(readdirSync(space.dir).filter((name) => name.includes("nothing"))).toEqual([]);
});

test("a name that looks like a formula stays text in CSV", async () => {
  const [header, row] = space.read("whole.csv").split("\n", 2);
  const index = await indexOf(
    space.write("formula.csv", `${header}\n${row.replace("synthetic-office-1", "=1+1")}\n`),
  );
  await cutCorpus(index, { path: space.path("safe.csv"), unitsPerStratum: 1, seed: 1 });
  expect(space.read("safe.csv")).toMatch(/,"?'=1\+1"?,/);
});

describeWithSharedData("a cut of real captures", () => {
  test("keeps its units and all three labels, and is not marked synthetic", async () => {
    const paths = ["iot23-34-1", "ctu-sme-ubuntu", "ctu-malware-dns"].map((name) =>
      sharedData("flows/captures", name),
    );
    const { manifest } = await cutAndCompare(
      await buildIndex(space.config(), { paths }),
      "real.csv",
      10,
    );
    expect(manifest.unlabelled_flow_count).toBeGreaterThan(0);
    expect(manifest.caveats).toEqual([]);
  });
});
