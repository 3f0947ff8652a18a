import { spawnSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import * as socbench from "../src/index.js";
import { flowsCsv, twoSmallNetworks } from "./support/two-networks.js";
import { compiledPath, workspace } from "./support/workspace.js";

it("indexes, runs, grades and compares, with progress, and stops at a signal", async () => {
  const folder = workspace();
  const config = await socbench.loadConfig(undefined, { paths: folder.config().paths });
  const { manifest } = await socbench.buildIndex(config, {
    paths: [folder.write("flows.csv", flowsCsv(twoSmallNetworks(6)))],
  });
  const order = { datasetHash: manifest.dataset_hash, mode: "all", personas: ["soc_analyst"] };

  const interruption = new AbortController();
  const onProgress = ({ done }) => done === 3 && interruption.abort();
  const stopped = await socbench.run(config, order, { signal: interruption.signal, onProgress });
  expect(stopped.summary).toMatchObject({ complete: false, stopped_by: "interrupted" });
  const mock = await socbench.run(config, { resume: stopped.dir });
  const oracle = await socbench.run(config, { ...order, providers: ["oracle"] });

  expect((await socbench.rescore(config, mock.dir)).summary.scoring).toEqual(mock.summary.scoring);
  const { pairs } = await socbench.compare(config, mock.dir, oracle.dir);
  expect(pairs[0].case_count).toBe(manifest.eval_unit_count);
  expect(
    socbench.renderLeaderboard(await socbench.leaderboard(config, [mock.dir, oracle.dir])),
  ).toMatch(/mock\/soc_analyst.*oracle\/soc_analyst/s);
  await expect(socbench.run(config, { personas: ["nobody"] })).rejects.toBeInstanceOf(
    socbench.UserError,
  );
});

describe("plugins", () => {
  it("the example adds a tool, a persona and a detector, and the tool changes tools_manifest_sha", async () => {
    const folder = workspace();
    folder.write("flows.csv", flowsCsv(twoSmallNetworks(6)));
    const plugged = [
      "--config",
      compiledPath("examples/plugin/socbench.yaml"),
      "--dataset",
      "flows.csv",
    ];
    const runs = [
      await folder.socbench(["run", "--dataset", "flows.csv"]),
      await folder.socbench([
        "run",
        ...plugged,
        "--providers",
        "mock",
        "--personas",
        "data_guardian",
        "--detectors",
        "big_upload",
      ]),
    ];
    const [plain, extended] = runs.map(({ json }) =>
      folder.readJson(json().run_dir, "run_metadata.json"),
    );
    expect(extended.contestants.map(({ id }) => id)).toEqual([
      "mock/data_guardian",
      "big_upload/single_shot",
    ]);
    expect(extended.tools_manifest_sha).not.toBe(plain.tools_manifest_sha);
    expect((await folder.socbench(["run", "--resume", "latest"])).code).toBe(0);
    const smoke = await folder.socbench(["tools-smoke", ...plugged, "--persona", "data_guardian"]);
    expect(smoke.json().tools.largest_uploads.result.rows).toHaveLength(3);
  });

  it("can add a format, a unit type, a model API and a scripted provider", async () => {
    const folder = workspace();
    folder.write(
      "own.yaml",
      "plugins: [./own.mjs]\nproviders: {house: {model: m, base_url: 'http://127.0.0.1', price: {input: 1, output: 1}}}",
    );
    folder.write(
      "own.mjs",
      `const answer = { verdict: "benign", confidence: 1, rationale: "Fine." };
      export default (socbench) => {
        socbench.addFormat({ name: "wall", title: "Wall", recognises: (has) => has("who"),
          columns: { src_ip: ["who"], dst_ip: ["whom"], ts_start: ["when"], label: ["judged"] } });
        socbench.addUnitType({ name: "chatter", idPrefix: "ch", cutBy: "window", claims: () => "flow_count >= 3" });
        socbench.addScriptedProvider("detection", { name: "calm", version: 1, play: (attempt) => attempt.submit(answer) });
        socbench.addProvider({ name: "house", keyVariables: [], connect: async () => ({
          endpoint: "in process", request: () => ({}),
          send: async () => ({ stop: "done", text: "", native: null, model: "m",
            usage: { fresh_input: 0, cached_input: 0, cache_write: 0, output: 1000, reasoning: null },
            calls: [{ id: "1", name: "submit_assessment", arguments: JSON.stringify(answer) }] }) }) });
      };`,
    );
    const rows = [1, 2, 400].map(
      (second) => `10.0.0.1,192.0.2.${second % 100},${1_700_000_100 + second},benign`,
    );
    folder.write(
      "wall.csv",
      ["who,whom,when,judged", ...rows, "10.0.0.2,192.0.2.1,1700000100,malicious", ""].join("\n"),
    );
    const ran = await folder.socbench([
      "run",
      "--config",
      "own.yaml",
      "--dataset",
      "wall.csv",
      "--providers",
      "calm,house",
      "--personas",
      "soc_analyst",
    ]);
    expect(ran.json(), ran.stderr).toMatchObject({ rendering_count: 6, total_cost_usd: 0.003 });
    const calm = folder
      .readJsonl(ran.json().run_dir, "eval_units_summary.jsonl")
      .filter((row) => row.provider === "calm");
    expect(
      calm.map((row) => `${row.eval_unit_id.slice(0, 3)}${row.unit_type} ${row.flow_count}`).sort(),
    ).toEqual(["ch-chatter 1", "ch-chatter 2", "pt-pair_timeline 1"]);
  });

  it("can add a scenario", async () => {
    const folder = workspace();
    folder.write("own.yaml", "plugins: [./own.mjs]");
    const original = JSON.stringify(
      compiledPath("dist/tracks/investigation/scenarios/kerberoasting.js"),
    );
    folder.write(
      "own.mjs",
      `import { kerberoasting } from ${original};\nexport default (socbench) => socbench.addScenario({ ...kerberoasting, name: "ours" });`,
    );
    const { json } = await folder.socbench([
      "episodes",
      "generate",
      "--config",
      "own.yaml",
      "--count",
      "26",
      "--events",
      "200",
      "--json",
    ]);
    expect(
      folder
        .readJsonl(json().path, "answer-keys.jsonl")
        .filter((key) => key.scenario_name === "ours"),
    ).toHaveLength(2);
  });

  it.each([
    ["missing.mjs", "neither a file"],
    ["throws.mjs", "failed: no licence."],
    ["empty.mjs", "default export must be a function"],
  ])("%s is refused with its cause", async (name, message) => {
    const folder = workspace();
    folder.write("throws.mjs", 'export default () => { throw new Error("no licence"); };');
    folder.write("empty.mjs", "export {};");
    await expect(
      socbench.loadConfig(folder.write("own.yaml", `plugins: [./${name}]`)),
    ).rejects.toThrow(message);
  });
});

it("the example regression gate, on the built package, fails a worse detector and passes a better one", () => {
  const folder = workspace();
  folder.write("config/benchmark_config.yaml", "sampling: {full: {full_unit_cap: 200}}");
  const gate = (...detectors) =>
    spawnSync(process.execPath, [compiledPath("examples/regression-gate/gate.mjs"), ...detectors], {
      cwd: folder.dir,
      encoding: "utf8",
    });
  expect(gate("trees", "always_benign")).toMatchObject({
    status: 4,
    stdout: expect.stringContaining("mcc: fail"),
  });
  expect(gate("always_benign", "trees")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("mcc: pass"),
  });
});
