import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { briefOf, chatReply, modelAt } from "../../../../test/support/chat-model.js";
import { standIn } from "../../../../test/support/stand-in.js";
import { workspace } from "../../../../test/support/workspace.js";
import { AttemptToolbox } from "../../../engine/outside/attempt-toolbox.js";
import { playOutsideRun } from "../../../engine/play-attempt.js";
import { dryRun } from "../../../engine/run/play-attempts.js";
import { columnOf } from "../../../engine/table.js";
import { playRun } from "../../../results/play-run.js";
import { floorContestants } from "../detectors/floors.js";
import { buildIndex } from "../indexing/build-index.js";
import { viewOfFlows } from "../scan/view-of-flows.js";
import { detectionTrack } from "../track.js";
import { cascadeOf } from "./cascade.js";

const space = workspace();
const row = (src, dst, time, port, label) =>
  `${src},${dst},${1_700_000_100 + time},TCP,${port},${label === "benign" ? 900 : 0},${label}`;
// Three quiet pairs, and one host that sweeps a subnet and calls a controller.
const traffic = [
  "src_ip,dst_ip,ts_start,protocol,dst_port,bytes_in,label",
  ...[1, 2, 3].map((host) => row(`10.0.0.${host}`, "203.0.113.1", 0, 443, "benign")),
  ...Array.from({ length: 200 }, (_, i) => row("10.0.0.9", `10.1.0.${i}`, i, 23, "malicious")),
  ...Array.from({ length: 10 }, (_, i) =>
    row("10.0.0.9", "198.51.100.1", 20 * i, 6667, "malicious"),
  ),
];
const index = await buildIndex(space.config(), {
  paths: [space.write("net/flows.csv", `${traffic.join("\n")}\n`)],
});
const request = {
  datasetHash: index.path,
  mode: "all",
  personas: ["soc_analyst"],
  providers: ["paid"],
  cascade: "rules",
};

/** A model that accuses what its brief lists, with no tool call. */
async function trustingModel(overrides) {
  const server = await standIn((sent) => {
    const malicious_services = [...new Set(columnOf(briefOf(sent).suspect_flows, "service"))];
    return chatReply({
      calls: [
        [
          "submit_assessment",
          { verdict: "malicious", confidence: 1, rationale: "As told.", malicious_services },
        ],
      ],
    });
  });
  return { server, config: space.config({ providers: { paid: modelAt(server) }, ...overrides }) };
}

it("sends the model only flagged units, and charges the pair for both while billing only the model", async () => {
  const { server, config } = await trustingModel({ machine: { usd_per_cpu_hour: 3600 } });
  const { summary, dir } = await playRun(detectionTrack, config, {
    ...request,
    detectors: ["rules"],
  });
  expect(server.requests).toHaveLength(1);
  expect(briefOf(server.requests[0]).suspect_flows).toMatchObject({
    total: 210,
    rows: { length: 40 },
  });
  // Both services count only if the beacon wasn't crowded out of the brief, and the brief's flows count as shown.
  expect(summary.scoring["rules+paid/soc_analyst"]).toMatchObject({
    units: 4,
    per_flow_f1_macro: 1,
  });

  const { "rules+paid/soc_analyst": pair, "rules/single_shot": alone } =
    summary.per_provider_persona;
  expect(summary.total_cost_usd).toBeCloseTo(0.0021, 10);
  expect(pair.cost_usd).toBeCloseTo(0.0021 + alone.cost_usd, 8);
  const attempt = space
    .readJsonl(dir, "renderings.jsonl")
    .find((one) => one.provider === "rules+paid" && one.cost_usd >= 0.0021);
  const call = space
    .readJsonl(dir, "predictions_raw.jsonl")
    .find((one) => one.prompt_tokens !== null);
  expect(attempt.wall_time_ms).toBeGreaterThan(call.wall_time_ms);
});

it("prices only the flagged unit in a dry run", async () => {
  const { server, config } = await trustingModel();
  const outlook = await dryRun(detectionTrack, config, request);
  const alone = await dryRun(detectionTrack, config, { ...request, cascade: undefined });
  expect(outlook.expected_cost_usd).toBeGreaterThan(alone.expected_cost_usd / 4);
  expect(outlook.expected_cost_usd).toBeLessThan(alone.expected_cost_usd / 2);
  expect(server.requests).toEqual([]);
});

it("shows in a dry run only a request that would be sent", async () => {
  const { config } = await trustingModel();
  const { requests } = await dryRun(detectionTrack, config, {
    ...request,
    cascade: "always_benign",
  });
  expect(requests).toEqual({});
});

it("adds the detector's time to that of an outside agent, whose clock starts after it", async () => {
  const detector = {
    name: "slow",
    kind: "detector",
    settings: null,
    threshold: 0.5,
    score: () => sleep(300, [1]),
  };
  const agent = {
    ...floorContestants()[0],
    kind: "external",
    async play(attempt) {
      const toolbox = new AttemptToolbox(attempt);
      await toolbox.call({
        name: "submit_assessment",
        args: { verdict: "benign", confidence: 1, rationale: "No." },
      });
      await toolbox.close();
    },
  };
  const view = viewOfFlows(
    [{ flow_id: 1, src_ip: "10.0.0.1", dst_ip: "10.0.0.2", ts_start: 0, protocol: "TCP" }],
    false,
  );
  const { ended } = await playOutsideRun(cascadeOf(detector, agent), {
    id: "unit",
    brief: {},
    view,
  });
  expect(ended.outcome).toBe("answered");
  expect(ended.wall_time_ms).toBeGreaterThan(290);
});

it("lists fewer flows where the cap would leave no room for tools", async () => {
  const listed = async (cap) => {
    const { server, config } = await trustingModel({ agent: { cost_usd_cap_per_rendering: cap } });
    const { summary } = await playRun(detectionTrack, config, request);
    const { outcomes } = summary.scoring["rules+paid/soc_analyst"];
    return { rows: briefOf(server.requests[0]).suspect_flows.rows.length, forced: outcomes.forced };
  };
  const { config } = await trustingModel({ agent: { cost_usd_cap_per_rendering: 0.025 } });
  const [warning] = (await dryRun(detectionTrack, config, request)).warnings;
  const leastCap = Number(/well above \$([\d.]+\d)/.exec(warning)[1]);
  const { rows, forced } = await listed(leastCap + 0.001);
  expect([rows > 0, rows < 40, forced]).toEqual([true, true, 0]);
});

it("defaults to the scripted analyst, and keeps the caveats and the unknown cost of its detector", async () => {
  const alerts = space.write("alerts.csv", "src_ip,time\n10.0.0.9,\n10.9.9.9,\n");
  const cascade = `ids=predictions:${alerts}`;
  const { metadata, dir } = await playRun(detectionTrack, space.config(), {
    ...request,
    providers: undefined,
    cascade,
  });
  expect(metadata.contestants).toMatchObject([{ id: "ids+mock/soc_analyst", kind: "cascade" }]);
  expect(metadata.contestants[0].caveats.join(" ")).toMatch(
    /scripted.*1 of 2 alerts matched no flow.*unknown/,
  );
  for (const one of space.readJsonl(dir, "renderings.jsonl"))
    expect(one).toMatchObject({ outcome: "answered", cost_usd: null, wall_time_ms: null });
  expect((await playRun(detectionTrack, space.config(), { resume: dir })).summary.complete).toBe(
    true,
  );
});
