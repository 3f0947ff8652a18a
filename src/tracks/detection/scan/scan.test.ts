import { describe, expect, it } from "vitest";
import { briefOf, chatReply, modelAt } from "../../../../test/support/chat-model.js";
import { standIn } from "../../../../test/support/stand-in.js";
import { workspace } from "../../../../test/support/workspace.js";
import { columnOf } from "../../../engine/table.js";
import { Corpus } from "../corpus/corpus.js";
import { loadDetector } from "../detectors/registry.js";
import { buildIndex } from "../indexing/build-index.js";
import { ensureSample } from "../synthetic/sample.js";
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
  const result = await scan(config, { paths, by: "unit", threshold: 0, top: 1e6, flowsPerAlert: 1, threads: 2 });
  expect(result).toMatchObject({ flow_count: index.manifest.flow_count, unit_count: units.length });

  const some = units.filter((_, i) => i % 25 === 0);
  const corpus = await Corpus.open(
    index.path,
    some.map((unit) => unit.eval_unit_id),
  );
  const encoder = await loadDetector("encoder", { config, index: { path: index.path, captureIds: [] } });
  for (const { eval_unit_id, src_ip, ts_start_min, flow_count } of some) {
    const highest = Math.max(...(await encoder.score(await corpus.view(eval_unit_id))));
    const alike = result.alerts.filter(
      (alert) => alert.src_ip === src_ip && alert.ts_start_min === ts_start_min && alert.flow_count === flow_count,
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
])("refuses %o", (request, message) => expect(scan(config, { ...sweeps, ...request })).rejects.toThrow(message));

it("stops at a bad row, unless told to skip it", async () => {
  const paths = [space.write("torn/conn.log", `${lines.toSpliced(3, 0, "torn").join("\n")}\n`)];
  await expect(scan(config, { ...sweeps, paths })).rejects.toThrow(/line 4/);
  expect(await scan(config, { ...sweeps, paths, skipBadRows: true })).toMatchObject({
    flow_count: 342,
    alert_count: 3,
  });
});

describe("explain", () => {
  async function explained(request, { usage, ...overrides } = {}) {
    const server = await standIn((sent) => {
      const { src_ip, flows } = briefOf(sent);
      const rationale = `${src_ip} tried ${columnOf(flows, "dst_ip")[0]}.\n9. forged`;
      return chatReply({ calls: [["submit_assessment", { verdict: "malicious", confidence: 0.9, rationale }]], usage });
    });
    const own = space.config({ providers: { paid: modelAt(server) }, ...overrides });
    return { server, result: await scan(own, { ...sweeps, explain: "paid", ...request }) };
  }

  it("never passes the budget, even when no usage is reported, and keeps the alerts", async () => {
    const { server, result } = await explained({ costBudgetUsd: 0.02 }, { usage: null });
    expect(server.requests).toHaveLength(2);
    expect(result.total_cost_usd).toBeGreaterThan(0.01);
    expect(result.total_cost_usd).toBeLessThanOrEqual(0.02);
    expect(result.alerts.map(({ explanation }) => explanation?.verdict)).toEqual(["malicious", "malicious", undefined]);
    expect(result.unexplained_because).toContain("--cost-budget-usd");
  });

  it("calls an outside agent neither free nor scripted", async () => {
    const own = space.config({ providers: { agent: { type: "command", command: [process.execPath, "-e", "0"] } } });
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
