import { readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it, vi } from "vitest";
import { withDatabase } from "../src/support/database.js";
import { Random } from "../src/support/random.js";
import { indexFiles } from "../src/tracks/detection/corpus/layout.js";
import { buildIndex } from "../src/tracks/detection/indexing/build-index.js";
import { csvOf, query, start, writeParquet } from "./support/flow-files.js";
import { workspace } from "./support/workspace.js";

vi.mock("../src/support/database.js", { spy: true });

const bucket = Math.ceil(start / 300) * 300;
const flow = (src_ip, dst_ip, second, Label, more) => ({
  src_ip,
  dst_ip,
  ts_start: bucket + second,
  protocol: "TCP",
  src_port: 40000,
  dst_port: 443,
  bytes_in: 0,
  bytes_out: 100,
  pkts_in: 0,
  pkts_out: 2,
  tcp_flags: "S",
  flow_duration_ms: 1.5,
  sampling_rate: 1,
  Label,
  ...more,
});
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const settings = { index: { host_egress_fanout_K: 3, max_flows_per_unit: 5 } };

const office = [
  // Reaches three destinations in its first bucket, so its quiet second bucket is a host_egress unit too.
  ...times(7, (n) => flow("10.0.0.1", `10.1.0.${n % 3}`, n, n < 4 ? 1 : 0)),
  flow("10.0.0.1", "10.1.0.0", 300, "", { bytes_in: 50, dst_port: 22 }),
  // Reaches three, but never in one bucket.
  ...times(3, (n) => flow("10.0.0.2", `10.1.0.${n}`, 298.5 + n, [1, "", 0][n], { bytes_in: "" })),
  // Twins that only their labels tell apart.
  ...times(4, (n) => flow("10.0.0.3", "10.1.0.0", 50, [1, 0, "", ""][n])),
];
const home = [flow("10.0.0.1", "10.1.0.0", 0, 0)];

async function index(files, request = {}, overrides = settings) {
  const space = workspace();
  for (const [name, rows] of Object.entries(files)) space.write(`in/${name}`, csvOf(rows));
  const config = space.config(overrides);
  const build = (more) => buildIndex(config, { paths: [space.path("in")], ...request, ...more });
  const built = await build();
  return {
    ...built,
    space,
    build,
    hash: built.manifest.dataset_hash,
    table: (name) => query(`FROM '${built.path}/${name}'`),
  };
}

const both = { "office/a.csv": office, "home/a.csv": home };
const reference = await index(both);

describe("an index", () => {
  const { manifest, table, space, path } = reference;
  const officeId = manifest.captures.find(({ name }) => name === "office").capture_id;
  const ofOffice = (rows) => rows.filter(({ capture_id }) => capture_id === officeId);

  it("numbers flows by time and keeps their labels in another file", async () => {
    const flows = await table("flows.parquet");
    const { Label, ...visible } = office[0];
    expect(flows.map(({ flow_id }) => flow_id)).toEqual(times(16, (n) => n));
    expect(flows.map(({ ts_start }) => ts_start)).toEqual(
      [...office, ...home].map((row) => row.ts_start).sort(),
    );
    expect(ofOffice(flows)[0]).toEqual({
      ...visible,
      flow_id: expect.any(Number),
      capture_id: officeId,
    });
    expect((await table("labels.parquet"))[2]).toEqual({
      flow_id: 2,
      label: "malicious",
      family: null,
    });
  });

  it("cuts units within a capture, and labels them by their shares", () => {
    const units = ofOffice(space.readJsonl(path, "eval_units.jsonl"));
    expect(
      units.map((u) => [
        u.eval_unit_id.slice(0, 3),
        u.src_ip,
        u.dst_ip,
        u.flow_count,
        u.distinct_destinations,
        u.gold_label,
      ]),
    ).toEqual([
      ["he-", "10.0.0.1", null, 5, 3, "malicious"],
      ["he-", "10.0.0.1", null, 2, 2, "benign"],
      ["pt-", "10.0.0.3", "10.1.0.0", 4, 1, "mixed"],
      ["pt-", "10.0.0.2", "10.1.0.0", 1, 1, "malicious"],
      ["pt-", "10.0.0.2", "10.1.0.1", 1, 1, "unlabelled"],
      ["he-", "10.0.0.1", null, 1, 1, "unlabelled"],
      ["pt-", "10.0.0.2", "10.1.0.2", 1, 1, "benign"],
    ]);
    expect(units[1]).toMatchObject({
      flow_ids: [6, 7],
      ts_start_min: bucket + 5,
      ts_start_max: bucket + 6,
    });
    expect(manifest).toMatchObject({
      eval_unit_count: 8,
      strata: { "pair_timeline:benign": 2, "host_egress:mixed": 0 },
    });
  });

  it("rolls up hosts, destinations and services", async () => {
    const [scanner, silent] = ofOffice(await table(indexFiles.hosts));
    const totals = {
      flow_count: 8,
      bytes_out: 800,
      bytes_in: 50,
      unanswered: 7,
      ts_start_max: bucket + 300,
    };
    expect(scanner).toMatchObject({ ...totals, distinct_destinations: 3, distinct_dst_ports: 2 });
    expect(silent).toMatchObject({ src_ip: "10.0.0.2", bytes_in: null, unanswered: null });
    const [destination] = ofOffice(await table(indexFiles.destinations));
    expect(destination).toMatchObject({ dst_ip: "10.1.0.0", flow_count: 9, distinct_sources: 3 });
    const [, https] = ofOffice(await table(indexFiles.services));
    expect(https).toMatchObject({
      protocol: "TCP",
      dst_port: 443,
      flow_count: 14,
      distinct_sources: 3,
    });
  });

  it("shows the same bytes whatever the labels", async () => {
    const flip = (rows) =>
      rows.map((row) => ({ ...row, Label: { 0: 1, 1: "", "": 0 }[row.Label] }));
    const flipped = await index({ "office/a.csv": flip(office), "home/a.csv": flip(home) });
    expect(flipped.hash).not.toBe(reference.hash);
    for (const name of Object.values(indexFiles)) {
      expect(
        readFileSync(`${flipped.path}/${name}`).equals(readFileSync(`${path}/${name}`)),
        name,
      ).toBe(true);
    }
  });
});

describe("dataset_hash", () => {
  it("is pinned, since runs and samples are known by it", () => {
    expect(reference.hash).toBe("2ea63b970b3311f0");
  });

  it("ignores names, row order, the split into files, families and the format", async () => {
    const rows = new Random("order")
      .shuffled(office)
      .map((row) => ({ ...row, Attack: row.Label === 1 ? "DoS" : "" }));
    const { hash, space, build } = await index({
      "x/1": rows.slice(0, 4),
      "x/2": rows.slice(4),
      "x/deeper/3": home,
    });
    expect(hash).toBe(reference.hash);
    const one = space.write(
      "one.csv",
      csvOf([...office.map((row) => ({ ...row, source: "b" })), { ...home[0], source: "a" }]),
    );
    await writeParquet(space.path("one.parquet"), `FROM '${one}'`);
    expect(await build({ paths: [space.path("one.parquet")] })).toMatchObject({
      cached: true,
      manifest: { dataset_hash: hash },
    });
  });

  it("changes with the captures and the unit settings", async () => {
    expect((await index({ "all/a.csv": [...office, ...home] })).hash).not.toBe(reference.hash);
    expect((await index(both, {}, {})).hash).not.toBe(reference.hash);
  });

  it("rests on capture ids that change with any field, and when values move between flows", async () => {
    const [a, b] = [
      flow("10.0.0.1", "10.0.0.2", 0, 0),
      flow("10.0.0.3", "10.0.0.4", 1, 0, { bytes_out: 7 }),
    ];
    const fields = Object.keys(a).filter((field) => field !== "Label");
    const pairs = [
      [a, b],
      ...fields.map((field) => [{ ...a, [field]: a[field] + 1 }, b]),
      [{ ...a, bytes_in: "" }, b],
      [{ ...a, src_ip: a.dst_ip, dst_ip: a.src_ip }, b],
      [
        { ...a, bytes_out: 7 },
        { ...b, bytes_out: 100 },
      ],
    ];
    const { manifest } = await index({
      f: pairs.flatMap((pair, capture) => pair.map((row) => ({ ...row, capture }))),
    });
    expect(manifest.captures).toHaveLength(pairs.length);
    expect(manifest.warnings.join()).not.toContain("the same flows");
  });
});

it("keeps folders with the same content apart, and says that they are the same", async () => {
  const { manifest, table } = await index({
    "a/f": office,
    "b/f": office,
    "c/f": home,
    "c/copy": home,
  });
  expect(manifest.warnings).toEqual([
    expect.stringMatching(/same flows as .*copy/),
    expect.stringContaining("captures a, b hold the same"),
  ]);
  expect(new Set((await table("units.parquet")).map((unit) => unit.eval_unit_id)).size).toBe(15);
});

it("records what results must own up to, even for an index that was there", async () => {
  const untimed = office.map(({ ts_start, ...row }) => row);
  const { manifest, table } = await index(
    { f: untimed },
    { assumeBenign: true, rowOrderTime: true, caveats: ["Mine."] },
  );
  expect(manifest).toMatchObject({ unlabelled_flow_count: 0, benign_flow_count: 9 });
  expect(manifest.caveats).toEqual([
    expect.stringContaining("order of the rows"),
    expect.stringContaining("benign"),
    "Mine.",
  ]);
  expect((await table("flows.parquet")).map((row) => row.ts_start)).toEqual(times(15, (n) => n));

  const { space, build, path } = await index({ f: home });
  await build({ paths: [space.write("other/f", csvOf([{ ...home[0], synthetic: true }]))] });
  expect(space.readJson(path, "manifest.json").caveats).toEqual(["The traffic is synthetic."]);
});

it("skips DuckDB for unchanged files, but not for a changed file, option or index", async () => {
  const { space, build, hash, path } = await index({ f: office });
  const file = space.path("in/f");
  async function again(request) {
    withDatabase.mockClear();
    const { cached, manifest } = await build(request);
    return {
      cached,
      read: withDatabase.mock.calls.length > 0,
      same: manifest.dataset_hash === hash,
    };
  }
  utimesSync(file, start, start);
  await sleep(statSync(file).ctimeMs % 1000 === 0 ? 2100 : 50);
  expect(await again()).toEqual({ cached: true, read: true, same: true });
  expect(await again()).toEqual({ cached: true, read: false, same: true });
  expect(await again({ assumeBenign: true })).toEqual({ cached: false, read: true, same: false });
  expect(await again({ rebuild: true })).toEqual({ cached: false, read: true, same: true });
  rmSync(`${path}/labels.parquet`);
  expect(await again()).toEqual({ cached: false, read: true, same: true });
  expect(readdirSync(path)).toContain("labels.parquet");

  space.write("in/f", csvOf(office).replace("443", "444"));
  utimesSync(file, start, start);
  expect(await again()).toEqual({ cached: false, read: true, same: false });
});
