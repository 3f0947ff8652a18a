import { spawnSync } from "node:child_process";
import { appendFileSync, cpSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it, onTestFinished } from "vitest";
import { stringify } from "yaml";
import { startRedis } from "../bench/redis-server.js";
import { joinRun } from "../src/serve/queue/join-run.js";
import { modelAt, pairCounter } from "./support/chat-model.js";
import { describeUnless } from "./support/needs.js";
import { standIn } from "./support/stand-in.js";
import { flowsCsv, twoSmallNetworks } from "./support/two-networks.js";
import { workspace } from "./support/workspace.js";

const run = [
  "run",
  "--dataset",
  "flows.csv",
  "--mode",
  "all",
  "--providers",
  "model",
  "--personas",
  "soc_analyst",
  "--cost-budget-usd",
  "6",
];
const callUsd = (2000 * 1 + 50 * 2) / 1e6;

async function setUp(script) {
  const redis = await startRedis();
  onTestFinished(redis.stop);
  const server = await standIn(script);
  const folder = workspace();
  folder.write("flows.csv", flowsCsv(twoSmallNetworks()));
  const configFor = (settings) =>
    stringify({ providers: { model: modelAt(server, { api_key_env: "MODEL_KEY", ...settings }) } });
  folder.write("config/benchmark_config.yaml", configFor({}));
  function start(args, env) {
    const started = folder.start([...args, "--queue", redis.url], env);
    onTestFinished(() => started.child.kill("SIGKILL"));
    return started;
  }
  return { redis, server, folder, configFor, start };
}

describeUnless(
  spawnSync("redis-server", ["--version"]).status !== 0 && "redis-server on PATH",
  "a queue",
  () => {
    it("with three workers, one killed and Redis restarted, gives the scores of one machine, within budget", async () => {
      const calls = { alone: 0, 0: 0, 1: 0, 2: 0 };
      let workers;
      let restarted;
      let release;
      const firstWorkerHasCalled = new Promise((resolve) => {
        release = resolve;
      });
      const { redis, folder, start } = await setUp(async (request) => {
        const key = request.headers.authorization.replace("Bearer key-of-", "");
        calls[key]++;
        if (key === "alone") return pairCounter(request);
        if (key === "0") release(workers[0].child.kill("SIGKILL"));
        await firstWorkerHasCalled;
        if (calls[1] + calls[2] > 30) restarted ??= redis.restart();
        await sleep(30);
        return pairCounter(request);
      });
      const alone = await folder.socbench(run, { MODEL_KEY: "key-of-alone" });

      workers = [0, 1, 2].map((name) =>
        start(["worker", "--concurrency", "2"], { MODEL_KEY: `key-of-${name}` }),
      );
      const shared = await start(run).ended;
      expect([shared.code, shared.stderr]).toEqual([0, expect.stringMatching(/Lost Redis/)]);
      expect(shared.stderr).toContain("went silent");
      await restarted;

      const [expected, summary] = [alone, shared].map(({ json }) =>
        folder.readJson(json().run_dir, "summary.json"),
      );
      expect([summary.scoring, summary.rendering_count]).toEqual([
        expected.scoring,
        expected.rendering_count,
      ]);
      expect(summary.total_cost_usd).toBeGreaterThanOrEqual(
        (calls[0] + calls[1] + calls[2]) * callUsd,
      );
      expect(summary.total_cost_usd).toBeLessThanOrEqual(6);
      expect(summary.estimated_cost_usd).toBeGreaterThan(0);

      workers[1].child.kill("SIGINT");
      expect(await workers[1].ended).toMatchObject({
        code: 0,
        stdout: expect.stringMatching(/^Played \d+ attempts/),
      });
    }, 240_000);

    it("takes no worker that has another model, and can be interrupted while it waits", async () => {
      const { server, folder, configFor, start } = await setUp(pairCounter);
      folder.write("other.yaml", configFor({ model: "another" }));
      const coordinator = start(run);
      const worker = await start(["worker", "--config", "other.yaml"], {
        MODEL_KEY: "key-of-other",
      }).ended;
      expect([worker.code, worker.stderr]).toEqual([
        2,
        expect.stringContaining("in the models (model/soc_analyst)"),
      ]);
      coordinator.child.kill("SIGINT");
      expect(await coordinator.ended).toMatchObject({
        code: 3,
        stderr: expect.stringContaining("can't take part"),
      });
      expect(server.requests).toEqual([]);
    });

    it("takes no worker whose copy of the data has other bytes, or that is of another version", async () => {
      const { server, folder, configFor, start } = await setUp(pairCounter);
      const { dataset_hash: hash } = (
        await folder.socbench(["build-index", "flows.csv", "--json"])
      ).json();
      cpSync(folder.path("indexes"), folder.path("copies"), { recursive: true });
      const changed = `copies/${hash}/rollups/hosts.parquet`;
      appendFileSync(folder.path(changed), " ");
      folder.write("other.yaml", `${configFor({})}paths: { index_root: copies }`);
      const coordinator = start(run);
      const worker = await start(["worker", "--config", "other.yaml"], {
        MODEL_KEY: "key-of-other",
      }).ended;
      expect([worker.code, worker.stderr]).toEqual([
        2,
        expect.stringContaining("differs in rollups/hosts.parquet"),
      ]);
      coordinator.child.kill("SIGINT");
      await coordinator.ended;
      expect(server.requests).toEqual([]);

      const described = { metadata: { run_id: "r" }, socbenchVersion: "0.0.1" };
      await expect(joinRun(folder.config(), described)).rejects.toThrow("install the same version");
    });

    it("goes on when one worker's key is bad, and stops when the only one's is", async () => {
      const { start } = await setUp(async (request) => {
        if (request.headers.authorization !== "Bearer key-of-good") return { status: 401 };
        return pairCounter(request);
      });
      const few = [...run, "--limit", "6"];
      start(["worker"], { MODEL_KEY: "key-of-bad" });
      expect(await start(few).ended).toMatchObject({
        code: 3,
        stderr: expect.stringMatching(/model was stopped.*401/),
      });

      const coordinator = start(few);
      start(["worker"], { MODEL_KEY: "key-of-good" });
      expect((await coordinator.ended).json()).toMatchObject({
        complete: true,
        rendering_count: 6,
      });
    });

    it("that can't be reached is an error which shows no password", async () => {
      const redis = await startRedis();
      await redis.stop();
      const { code, stderr } = await workspace().socbench([
        "run",
        "--queue",
        redis.url.replace("//", "//:hunter2@"),
      ]);
      expect([code, stderr.includes(redis.url), stderr.includes("hunter2")]).toEqual([
        2,
        true,
        false,
      ]);
    });
  },
);
