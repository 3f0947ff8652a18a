import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, it } from "vitest";
import { briefOf, modelAt, pairCounter } from "../../../test/support/chat-model.js";
import { standIn } from "../../../test/support/stand-in.js";
import { indexFlows, twoSmallNetworks } from "../../../test/support/two-networks.js";
import { workspace } from "../../../test/support/workspace.js";
import { playRun } from "../../results/play-run.js";
import { Random } from "../../support/random.js";
import { detectionTrack } from "./track.js";

const flows = twoSmallNetworks(6);

async function run(rows, request, overrides = {}) {
  const server = await standIn(pairCounter);
  const folder = workspace();
  const config = folder.config({
    ...overrides,
    providers: { model: modelAt(server), ...overrides.providers },
  });
  const { manifest } = await indexFlows(folder, config, rows);
  const result = await playRun(detectionTrack, config, {
    datasetHash: manifest.dataset_hash,
    mode: "all",
    ...request,
  });
  return { ...result, folder, config, requests: server.requests };
}

const hunter = { providers: ["model"], personas: ["adversary_hunter"] };

it.each(["main", "addresses_masked"])(
  "sends the model the same bytes with every label flipped (%s)",
  async (ablation) => {
    const flipped = flows.map((flow) => ({
      ...flow,
      Label: 1 - flow.Label,
      capture: `${flow.capture}-infected`,
    }));
    const overrides = { agent: { personas: { adversary_hunter: { max_turns: 2 } } } };
    const request = { ...hunter, ablation };
    const sent = async (rows) =>
      (await run(rows, request, overrides)).requests.map(({ body }) => JSON.stringify(body)).sort();
    const original = await sent(flows);
    expect(original.length).toBeGreaterThan(30);
    expect(await sent(flipped)).toEqual(original);
  },
);

it("gives the same hash and scores whatever the row order and the concurrency", async () => {
  const [ordered, shuffled] = await Promise.all(
    [
      [flows, 1],
      [new Random("rows").shuffled(flows), 16],
    ].map(([rows, max_concurrency]) => run(rows, {}, { providers: { mock: { max_concurrency } } })),
  );
  expect(shuffled.metadata.dataset_hash).toBe(ordered.metadata.dataset_hash);
  expect(shuffled.summary.scoring).toEqual(ordered.summary.scoring);
  expect(ordered.summary.scoring["mock/adversary_hunter"].units).toBeGreaterThan(20);
});

describe("ablations", () => {
  const firstRequest = async (ablation, overrides) =>
    (await run(flows, { ...hunter, ablation, limit: 1 }, overrides)).requests[0];
  const toolNames = ({ body }) => body.tools.map((tool) => tool.function.name);

  it("take away the tools or the persona's playbook, or put the flows in the brief", async () => {
    const [main, toolsOff, playbooksOff, inline] = await Promise.all(
      ["main", "tools_off", "playbooks_off", "flows_inline"].map((tag) => firstRequest(tag)),
    );
    expect(toolNames(main)).toHaveLength(9);
    expect([toolNames(toolsOff), toolNames(inline)]).toEqual([
      ["submit_assessment"],
      ["submit_assessment"],
    ]);
    expect(
      [main, playbooksOff].map(({ body }) => body.messages[0].content.includes("Hunting playbook")),
    ).toEqual([true, false]);
    expect(briefOf(inline).flows.rows).toHaveLength(briefOf(main).flow_count);
    expect(briefOf(toolsOff)).toEqual(briefOf(main));
  });

  it("send no real address under a mask, and grade the masked answer alike", async () => {
    const [plain, hidden] = await Promise.all(
      [false, true].map((mask_addresses) => run(flows, hunter, { privacy: { mask_addresses } })),
    );
    expect(JSON.stringify(plain.requests)).toMatch(/198\.51\.100\./);
    expect(JSON.stringify(hidden.requests)).not.toMatch(/198\.51\.100\.|"10\.0\.0\./);
    expect(hidden.summary.scoring).toEqual(plain.summary.scoring);
    expect(
      plain.summary.scoring["model/adversary_hunter"].per_flow_f1_macro_malicious,
    ).toBeGreaterThan(0);
  });
});

it("lets the oracle name a scan of 950 hosts and a flood that hides in honest traffic, within the output limit", async () => {
  const at = (i) => 1_700_000_100 + i / 10;
  const scan = Array.from({ length: 1000 }, (_, i) => ({
    src_ip: "10.0.0.1",
    dst_ip: `198.18.${i >> 8}.${i & 255}`,
    ts_start: at(i),
    dst_port: i < 950 ? 23 : 443,
    Label: Number(i < 950),
  }));
  const flood = Array.from({ length: 1000 }, (_, i) => ({
    src_ip: "10.0.0.2",
    dst_ip: "203.0.113.1",
    ts_start: at(i),
    Label: Number(i % 4 === 0),
  }));
  const { summary, folder, dir } = await run([...scan, ...flood], {
    providers: ["oracle"],
    personas: ["soc_analyst"],
  });
  expect(summary.scoring["oracle/soc_analyst"]).toMatchObject({
    per_flow_f1_macro_malicious: 1,
    first_pass_valid_rate: 1,
    units: 2,
  });
  for (const { args } of folder.readJsonl(dir, "tool_calls.jsonl"))
    expect(encode(JSON.stringify(args)).length).toBeLessThan(2048);
});

it("refuses to resume when the prompts or the tools changed, and names which", async () => {
  const { config, folder } = await run(flows, { limit: 1 });
  const resume = (changed) => playRun(detectionTrack, changed, { resume: "latest" });
  await expect(
    resume({ ...config, agent: { ...config.agent, default_within: "capture" } }),
  ).rejects.toThrow("the tools (mock/soc_analyst");
  await expect(
    resume({ ...config, sampling: { ...config.sampling, sample_seed: 1 } }),
  ).rejects.toThrow("the sample of the data changed");
  folder.write("prompts/personas/threat_analyst.md", "Be brief.");
  await expect(resume(config)).rejects.toThrow("the prompts (mock/threat_analyst) changed");
});
