import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { indexFlows, twoSmallNetworks } from "../../../../test/support/two-networks.js";
import { workspace } from "../../../../test/support/workspace.js";
import { recordsOf, tablesIn } from "../../../engine/table.js";
import { specOf } from "../../../engine/tool.js";
import { Corpus } from "../corpus/corpus.js";
import { memoryScope } from "../corpus/memory-scope.js";
import { pairSorts } from "../corpus/scope.js";
import { createTools } from "./registry.js";

const tools = createTools("unit");
const call = (name, args, on = view) => tools.get(name).run(tools.get(name).input.parse(args), on);
const beacon = [0, 60, 121, 180].map((t) => ({
  capture: "north",
  src_ip: "10.0.0.99",
  dst_ip: "203.0.113.5",
  ts_start: 1_700_000_000.5 + t,
  dst_port: 8443,
  bytes_in: t === 0 ? 0 : 100,
}));
const flows = [...twoSmallNetworks(), ...beacon];
let corpus;
let masked;
let view;
let beaconView;

beforeAll(async () => {
  const folder = workspace();
  const { path, manifest } = await indexFlows(folder, folder.config(), flows);
  const north = manifest.captures.find(({ name }) => name === "north").capture_id;
  const units = folder
    .readJsonl(path, "eval_units.jsonl")
    .filter((unit) => unit.capture_id === north);
  const ids = ["10.0.0.1", "10.0.0.99"].map(
    (host) => units.find((unit) => unit.src_ip === host).eval_unit_id,
  );
  corpus = await Corpus.open(
    path,
    units.map((unit) => unit.eval_unit_id),
  );
  masked = await Corpus.open(path, ids, { maskAddresses: true });
  [view, beaconView] = await Promise.all(ids.map((id) => corpus.view(id)));
  for (const unit of units)
    expect((await corpus.view(unit.eval_unit_id)).flows.map((flow) => flow.flow_id)).toEqual(
      unit.flow_ids,
    );
});
afterAll(() => {
  corpus.close();
  masked.close();
});

function argumentsFor(tool, { unit, flows: own }, changes = {}) {
  const { required = [], properties } = specOf(tool).parameters;
  const known = {
    src_ip: unit.src_ip,
    host: unit.src_ip,
    dst_ip: own[0].dst_ip,
    flow_ids: [own[0].flow_id, own[1].flow_id],
  };
  const given = Object.entries(changes).filter(([name]) => name in properties);
  return {
    ...Object.fromEntries(required.map((name) => [name, known[name]])),
    ...Object.fromEntries(given),
  };
}

describe.each(tools.all())("$name", (tool) => {
  it("has a portable schema that refuses unknown arguments", () => {
    expect(JSON.stringify(specOf(tool))).not.toMatch(/\$schema|anyOf|oneOf|\$ref/);
    expect(tool.input.safeParse({ ...argumentsFor(tool, view), label: 1 }).success).toBe(false);
  });

  describe.each(["unit", "capture"])("within the %s", (within) => {
    it("shows no date and no capture's name, and pages without gaps", async () => {
      const whole = await call(tool.name, argumentsFor(tool, view, { within, limit: 100 }));
      expect(JSON.stringify(whole)).not.toMatch(/1700000|north|south/);
      const rest = await call(
        tool.name,
        argumentsFor(tool, view, { within, limit: 99, offset: 1 }),
      );
      const beyond = await call(tool.name, argumentsFor(tool, view, { within, offset: 5000 }));
      tablesIn(whole).forEach((table, i) => {
        expect(recordsOf(tablesIn(rest)[i])).toEqual(recordsOf(table).slice(1));
        expect(tablesIn(beyond)[i]).toMatchObject({ rows: [], total: table.total });
      });
    });

    it("gives the same through a mask, but for the addresses", async () => {
      const hidden = await masked.view(view.unit.eval_unit_id);
      const [plain, renamed] = await Promise.all(
        [view, hidden].map(async (on) =>
          JSON.stringify(await call(tool.name, argumentsFor(tool, on, { within }), on)),
        ),
      );
      const addresses = /\d+\.\d+\.\d+\.\d+/g;
      expect(renamed.replace(addresses, "")).toBe(plain.replace(addresses, ""));
      expect(renamed).not.toMatch(/"(198\.51\.100|10\.0\.0)\./);
    });
  });
});

it("answers from SQL as it does from memory", async () => {
  const { capture } = view.scopes;
  const all = await capture.flows({}, { limit: 5000, offset: 0 });
  expect(all.total).toBe(flows.filter((flow) => flow.capture === "north").length);
  const memory = memoryScope(all.items);
  const page = { limit: 15, offset: 2 };
  for (const filter of [
    {},
    { src_ip: "10.0.0.3" },
    { dst_ip: "10.0.0.2" },
    { src_ip: "'; DROP TABLE flows; --" },
  ]) {
    for (const sort of pairSorts)
      expect(await capture.pairs(filter, sort, page)).toEqual(
        await memory.pairs(filter, sort, page),
      );
    for (const list of ["flows", "services", "startTimes"])
      expect(await capture[list](filter, page)).toEqual(await memory[list](filter, page));
  }
  for (const host of ["10.0.0.2", "198.51.100.1", "nobody"]) {
    expect([await capture.sentBy(host), await capture.receivedBy(host)]).toEqual([
      await memory.sentBy(host),
      await memory.receivedBy(host),
    ]);
  }
});

it("finds no flow of another capture", async () => {
  const ids = Array.from({ length: 500 }, (_, id) => id);
  const result = await call("get_flows", { flow_ids: ids });
  const own = (await view.scopes.capture.flows({}, { limit: 5000, offset: 0 })).items.map(
    (flow) => flow.flow_id,
  );
  expect(result.not_found).toEqual(ids.filter((id) => !own.includes(id)));
  expect(result.not_found.length).toBeGreaterThan(100);
  expect(result.total + result.not_found.length).toBe(500);
});

it("describes a beacon as worked by hand", async () => {
  const pair = { src_ip: "10.0.0.99", dst_ip: "203.0.113.5" };
  expect(await call("get_pair_timeline", { ...pair, limit: 3 }, beaconView)).toEqual({
    shared: {
      ...pair,
      service: "TCP/8443",
      src_port: 40000,
      bytes_out: 300,
      pkts_out: 4,
      pkts_in: 5,
      tcp_flags: "SF",
      duration_ms: 20,
    },
    columns: ["flow_id", "t", "bytes_in"],
    rows: [
      [0, 0, 0],
      [1, 60, 100],
      [expect.any(Number), 121, 100],
    ],
    total: 4,
    offset: 0,
  });
  expect(await call("pair_stats", pair, beaconView)).toMatchObject({
    flow_count: 4,
    unanswered: 1,
    bytes_in: 300,
    last_t: 180,
    gap_median: 60,
    gap_variation: 0.0136,
    regular_share: 1,
  });
  for (const args of [{}, { within: "unit" }, { scope: { src_ip: pair.src_ip } }]) {
    const { rarest_ports } = await call("rarity_stats", args, beaconView);
    expect(recordsOf(rarest_ports)[0]).toEqual({
      service: "TCP/8443",
      distinct_sources: 1,
      flow_count: 4,
    });
  }
});

it("ranges over the capture by default where the config says so", async () => {
  const tool = createTools("capture").get("list_pairs");
  expect((await tool.run(tool.input.parse({}), beaconView)).total).toBeGreaterThan(100);
  expect((await call("list_pairs", {}, beaconView)).total).toBe(1);
});

it("with the future hidden, answers as an index that ends with the unit would", async () => {
  const folder = workspace();
  const north = flows.filter((flow) => flow.capture === "north");
  const views = [];
  for (const [rows, hideFuture] of [
    [north, true],
    [north.filter((flow) => flow.ts_start <= view.unit.ts_start_max), false],
  ]) {
    const { path } = await indexFlows(folder, folder.config(), rows, `${hideFuture}.csv`);
    const { eval_unit_id: id } = folder
      .readJsonl(path, "eval_units.jsonl")
      .find((unit) => unit.src_ip === "10.0.0.1");
    const opened = await Corpus.open(path, [id], { hideFuture });
    onTestFinished(() => opened.close());
    views.push(await opened.view(id));
  }
  for (const tool of tools.all()) {
    for (const changes of [
      { within: "capture" },
      { scope: { src_ip: "10.0.0.3" }, flow_ids: [5, 700] },
      { within: "unit" },
    ]) {
      const [hidden, ended] = await Promise.all(
        views.map((on) => call(tool.name, argumentsFor(tool, on, changes), on)),
      );
      expect(hidden, tool.name).toEqual(ended);
    }
  }
  const sent = async (on) => (await call("host_rollup", { host: "10.0.0.1" }, on)).flow_count;
  expect(await sent(views[0])).toBeLessThan(await sent(view));
});
