import { describe, expect, it } from "vitest";
import { briefOf, chatReply, modelAt } from "../../../../test/support/chat-model.js";
import { standIn } from "../../../../test/support/stand-in.js";
import { workspace } from "../../../../test/support/workspace.js";
import { columnOf } from "../../../engine/table.js";
import { Corpus } from "../corpus/corpus.js";
import { loadDetector } from "../detectors/registry.js";
import { buildIndex } from "../indexing/build-index.js";
import { ensureSample } from "../synthetic/sample.js";
import { ReasonFinder } from "./reasons.js";
import { renderScan } from "./render.js";
import { scan } from "./scan.js";

const space = workspace();
const config = space.config();
const header =
  "#fields\tts\tuid\tid.orig_h\tid.orig_p\tid.resp_h\tid.resp_p\tproto\tduration\torig_bytes\tresp_bytes\tconn_state\torig_pkts\torig_ip_bytes\tresp_pkts\tresp_ip_bytes";
const sweep = (host, count) =>
  Array.from(
    { length: count },
    (_, i) =>
      `${1_700_000_100 + i}\tC${host}x${i}\t10.0.0.${host}\t4000\t10.1.0.${i}\t23\ttcp\t-\t0\t0\tS0\t1\t60\t0\t0`,
  );
const lines = [header, ...sweep(1, 30), ...sweep(2, 250), ...sweep(3, 60), ...sweep(4, 2)];
const log = space.write("office/conn.log", `${lines.join("\n")}\n`);
const sweeps = { paths: [log], detector: "rules", threads: 1 };

it("gives every unit the scores that a run on its index would, across batches and threads", async () => {
  const paths = [await ensureSample(config.paths.cache_dir)];
  const index = await buildIndex(config, { paths });
  const units = space.readJsonl(index.path, "eval_units.jsonl");
  const result = await scan(config, {
    paths,
    by: "unit",
    threshold: 0,
    top: 1e6,
    flowsPerAlert: 1,
    threads: 2,
    withProbes: true,
  });
  expect(result).toMatchObject({ flow_count: index.manifest.flow_count, unit_count: units.length });

  const some = units.filter((_, i) => i % 25 === 0);
  const corpus = await Corpus.open(
    index.path,
    some.map((unit) => unit.eval_unit_id),
  );
  const encoder = await loadDetector("encoder", {
    config,
    index: { path: index.path, captureIds: [] },
  });
  for (const { eval_unit_id, src_ip, ts_start_min, flow_count } of some) {
    const highest = Math.max(...(await encoder.score(await corpus.view(eval_unit_id))));
    const alike = result.alerts.filter(
      (alert) =>
        alert.src_ip === src_ip &&
        alert.ts_start_min === ts_start_min &&
        alert.flow_count === flow_count,
    );
    expect(alike.map((alert) => alert.score)).toContainEqual(expect.closeTo(highest, 4));
  }
  corpus.close();
}, 120_000);

it("prints ranked alerts as JSON lines, with where each flow is", async () => {
  const args = [
    "scan",
    "office",
    "--detector",
    "rules",
    "--top",
    "2",
    "--flows-per-alert",
    "5",
    "--output-format",
    "jsonl",
  ];
  const { code, stdout, stderr } = await space.socbench(args);
  const alerts = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(code).toBe(0);
  expect(stderr).toContain("3 alerts by host, of which these are the top 2");
  expect(alerts).toMatchObject([
    {
      format_version: 1,
      rank: 1,
      src_ip: "10.0.0.2",
      capture: "office",
      flagged_flow_count: 250,
      flows: { length: 5 },
    },
    { rank: 2, src_ip: "10.0.0.3", distinct_destinations: 60 },
  ]);
  for (const { file, line, src_ip, dst_ip } of alerts.flatMap((alert) => alert.flows)) {
    expect(file).toBe("office/conn.log");
    expect(lines[line - 1]).toContain(`${src_ip}\t4000\t${dst_ip}\t`);
  }
});

it.each([
  [{ detector: "rulez" }, /did you mean "rules"/],
  [{ detector: "predictions:x.csv" }, /scores an index/],
  [{ explain: "nobody", paths: ["missing"] }, /Unknown provider "nobody"/],
  [{ costBudgetUsd: 1 }, /is for --explain/],
])("refuses %o", (request, message) =>
  expect(scan(config, { ...sweeps, ...request })).rejects.toThrow(message),
);

it("stops at a bad row, unless told to skip it", async () => {
  const paths = [space.write("torn/conn.log", `${lines.toSpliced(3, 0, "torn").join("\n")}\n`)];
  await expect(scan(config, { ...sweeps, paths })).rejects.toThrow(/line 4/);
  expect(await scan(config, { ...sweeps, paths, skipBadRows: true })).toMatchObject({
    flow_count: 342,
    alert_count: 3,
  });
});

describe("reasons, inbound probes and allowlists", () => {
  const row = (at, src, dst, port, state, sent, received) =>
    [
      1_700_000_100 + at,
      "C",
      src,
      4000,
      dst,
      port,
      "tcp",
      1,
      0,
      0,
      state,
      state === "S0" ? 1 : 9,
      sent,
      received && 8,
      received,
    ].join("\t");
  const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
  const traffic = [
    header,
    ...sweep(1, 30),
    ...many(20, (i) => row(10 * i, "10.0.0.7", "93.184.0.1", 4444, "SF", 900, 700)),
    ...many(40, (i) => row(i, "45.0.0.1", `10.0.1.${i}`, 22, "S0", 60, 0)),
    ...many(40, (i) => row(5 * i, "46.0.0.1", "10.0.0.9", 22, "SF", 2000, 2500)),
  ];
  const request = { ...sweeps, paths: [space.write("edge/conn.log", `${traffic.join("\n")}\n`)] };
  const sourcesOf = (alerts) => alerts.map((alert) => alert.src_ip).sort();
  const allowing = (text) =>
    scan(config, { ...request, allowlist: space.write("allow.txt", text) });

  it("says what each alert's flows show, and keeps probes apart but not logins from outside", async () => {
    const result = await scan(config, request);
    const reasons = result.alerts.map((alert) => [
      alert.src_ip,
      alert.reasons.map(({ text }) => text).join(),
    ]);
    expect(Object.fromEntries(reasons)).toEqual({
      "10.0.0.1": "Contacted 30 hosts on TCP/23, and 30 of 30 tries failed.",
      "10.0.0.7": "Called 93.184.0.1 on TCP/4444 20 times, about every 10 s.",
      "46.0.0.1": "Called 10.0.0.9 on TCP/22 40 times, about every 5 s.",
    });
    expect(result).toMatchObject({
      alert_count: 3,
      inbound_probes: [{ src_ip: "45.0.0.1", kind: "inbound_probe" }],
    });
    expect(renderScan(result)).toMatch(
      /- Called 93.*Inbound probes.*45\.0\.0\.1.*Kept 1 inbound probe apart/s,
    );
    expect(await scan(config, { ...request, withProbes: true })).toMatchObject({
      alert_count: 4,
      inbound_probes: [],
    });
  });

  it("calls a large flow an upload only if the sensor counts each direction", () => {
    const finder = new ReasonFinder();
    finder.add({
      dst_ip: "93.184.0.1",
      protocol: "TCP",
      dst_port: 443,
      ts_start: 0,
      bytes_out: 25e6,
      bytes_in: null,
    });
    expect(finder.reasons()[0].text).toBe("Sent 25 MB to 93.184.0.1 on TCP/443 in 1 flow.");
    expect(finder.reasons(["totals_only"])[0].kind).toBe("large_transfer");
  });

  it("sets aside and counts what a list of addresses or a table of rules allows", async () => {
    const plain = await allowing(
      "\ufeff# ours\r\n10.0.0.1 # scanner\r\n93.184.0.0/16\r\n10.9.9.9\r\n",
    );
    expect(sourcesOf(plain.alerts)).toEqual(["46.0.0.1"]);
    expect(plain.allowlist.entries.map((entry) => entry.allowed_flow_count)).toEqual([30, 20, 0]);
    expect(renderScan(plain)).toContain("set aside 50 more flagged flows, by 2 of its 3 entries");

    const table = await allowing(
      "src_ip,dst_port,to,note\n10.0.0.1,22,,\n46.0.0.0/8,22,,\n10.0.0.7,,2020-01-01,over\n",
    );
    expect(sourcesOf(table.alerts)).toEqual(["10.0.0.1", "10.0.0.7"]);
  });

  it.each([
    ["10.0.0.1\n10.0.0\n", /line 2: "10.0.0" is not an address/],
    ["src_ip,note\n,all\n", /line 2 would allow all traffic/],
    ["src_ip,label\n10.0.0.1,malicious\n", /line 2: an allowlist can't hold/],
    ["src_ip,protocol\n10.0.0.1,tcp\n", /the column "protocol"/],
    ["example.org\n", /has no header/],
  ])("refuses the allowlist %j", (text, message) =>
    expect(allowing(text)).rejects.toThrow(message),
  );
});

describe("explain", () => {
  async function explained(request, { usage, ...overrides } = {}) {
    const server = await standIn((sent) => {
      const { src_ip, flows } = briefOf(sent);
      const rationale = `${src_ip} tried ${columnOf(flows, "dst_ip")[0]}.\n9. forged`;
      return chatReply({
        calls: [["submit_assessment", { verdict: "malicious", confidence: 0.9, rationale }]],
        usage,
      });
    });
    const own = space.config({ providers: { paid: modelAt(server) }, ...overrides });
    return { server, result: await scan(own, { ...sweeps, explain: "paid", ...request }) };
  }

  it("never passes the budget, even when no usage is reported, and keeps the alerts", async () => {
    const { server, result } = await explained({ costBudgetUsd: 0.09 }, { usage: null });
    expect(server.requests).toHaveLength(2);
    expect(result.total_cost_usd).toBeGreaterThan(0.045);
    expect(result.total_cost_usd).toBeLessThanOrEqual(0.09);
    expect(result.alerts.map(({ explanation }) => explanation?.verdict)).toEqual([
      "malicious",
      "malicious",
      undefined,
    ]);
    expect(result.unexplained_because).toContain("--cost-budget-usd");
  });

  it("calls an outside agent neither free nor scripted", async () => {
    const own = space.config({
      providers: { agent: { type: "command", command: [process.execPath, "-e", "0"] } },
    });
    const result = await scan(own, { ...sweeps, top: 1, explain: "agent" });
    expect(result.total_cost_usd).toBeNull();
    expect(renderScan(result)).toMatch(/agent \(external\).*for an unknown cost/s);
  });

  it("sends no file name and, if asked, no real address, and gives the reader real ones", async () => {
    const { server, result } = await explained({ top: 1 }, { privacy: { mask_addresses: true } });
    expect(JSON.stringify(server.requests)).not.toMatch(/conn\.log|office|C2x|10\.0\.0\.2\b/);
    expect(result).toMatchObject({ total_cost_usd: 0.0021, unexplained_because: null });
    expect(renderScan(result)).toContain("10.0.0.2 tried 10.1.0.0.\n    9. forged");
  });
});
