import { readdirSync, statSync, truncateSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import { stringify } from "yaml";
import { Random } from "../src/support/random.js";
import { briefOf, modelAt, pairCounter } from "./support/chat-model.js";
import { standIn } from "./support/stand-in.js";
import { flowsCsv, twoSmallNetworks } from "./support/two-networks.js";
import { workspace } from "./support/workspace.js";

const begin = [
  "run",
  "--config",
  "paid.yaml",
  "--dataset",
  "flows.csv",
  "--mode",
  "all",
  "--providers",
  "model",
  "--personas",
  "soc_analyst",
];
const resume = ["run", "--resume", "latest"];
const callUsd = (2000 * 1 + 50 * 2) / 1e6;

async function setUp(script, settings) {
  const server = await standIn(script);
  const folder = workspace();
  folder.write("flows.csv", flowsCsv(twoSmallNetworks(24)));
  folder.write(
    "paid.yaml",
    stringify({ providers: { model: modelAt(server, { max_concurrency: 3, ...settings }) } }),
  );
  const runFile = (name) => folder.path("runs", readdirSync(folder.path("runs"))[0], name);
  return { server, folder, runFile, summary: () => folder.readJson(runFile("summary.json")) };
}

it("killed at 20 random moments, some with a torn journal, a run ends as an unbroken one and repeats nothing finished", async () => {
  const unbroken = await setUp(pairCounter);
  await unbroken.folder.socbench(begin);

  const random = new Random("kills");
  let sitting;
  let callsToLive;
  let finished = new Set();
  const repeated = [];
  const { server, folder, runFile, summary } = await setUp(async (request) => {
    if (finished.has(briefOf(request).eval_unit_id)) repeated.push(briefOf(request));
    const { child } = sitting;
    if (--callsToLive === 0) void sleep(random.int(0, 6)).then(() => child.kill("SIGKILL"));
    await sleep(random.int(0, 4));
    return pairCounter(request);
  });

  for (let kill = 0; kill < 20; kill++) {
    callsToLive = random.int(1, 9);
    sitting = folder.start(kill === 0 ? begin : resume);
    expect((await sitting.ended).code).toBeNull();
    const journal = runFile("journal.jsonl");
    // A reservation is on disk before its call is sent, so a crash can tear it only if the call was never made.
    const mayBeTorn = !folder
      .read(journal)
      .trimEnd()
      .split("\n")
      .at(-1)
      .includes('"type":"reserved"');
    if (mayBeTorn && random.chance(0.5))
      truncateSync(journal, statSync(journal).size - random.int(1, 40));
    const events = folder
      .read(journal)
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
    const ended = new Set(
      events.filter(({ type }) => type === "attempt_ended").map(({ attempt }) => attempt),
    );
    finished = new Set(
      events
        .filter(({ type, attempt }) => type === "attempt_started" && ended.has(attempt))
        .map(({ case_id }) => case_id),
    );
  }
  callsToLive = Number.POSITIVE_INFINITY;
  sitting = folder.start(resume);
  expect((await sitting.ended).code).toBe(0);

  expect(finished.size).toBeGreaterThan(10);
  expect(repeated).toEqual([]);
  expect(summary().scoring).toEqual(unbroken.summary().scoring);
  expect(summary().total_cost_usd).toBeGreaterThanOrEqual(server.requests.length * callUsd - 1e-9);
}, 400_000);

it("a first Ctrl-C finishes what is paid for, exits 3 and says how to go on", async () => {
  let sitting;
  const { server, folder, summary } = await setUp(async (request, number) => {
    if (number === 4) sitting.child.kill("SIGINT");
    await sleep(20);
    return pairCounter(request);
  });
  sitting = folder.start(begin);
  const { code, stderr, json } = await sitting.ended;
  expect([code, json().complete, stderr]).toEqual([
    3,
    false,
    expect.stringContaining(`socbench run --resume ${json().run_id}`),
  ]);
  expect(server.requests).toHaveLength(2 * summary().rendering_count);
});

it("a key that the server echoes reaches no file, log or error", async () => {
  const key = "sk-planted-0123456789abcdef";
  const { server, folder } = await setUp(
    (request, number) => {
      const echo = `You sent ${request.headers.authorization}`;
      if (number > 12) return { status: 401, body: { error: { message: echo } } };
      if (number % 3 === 0) return { status: 500, body: `<html>${echo}</html>` };
      const reply = pairCounter(request);
      reply.body.choices[0].message.content = echo;
      return reply;
    },
    { api_key_env: "PLANTED_KEY" },
  );
  const { code, stdout, stderr } = await folder.socbench([...begin, "--log-level", "debug"], {
    PLANTED_KEY: key,
  });
  expect([code, server.requests[0].headers.authorization]).toEqual([3, `Bearer ${key}`]);
  const files = readdirSync(folder.dir, { recursive: true }).filter((name) =>
    statSync(folder.path(name)).isFile(),
  );
  const everything = [stdout, stderr, ...files.map((name) => folder.read(name))].join("");
  expect(everything).toContain("You sent");
  expect(everything).not.toContain(key);
});
