import { spawnSync } from "node:child_process";
import { appendFileSync, cpSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { startRedis } from "../bench/redis-server.js";
import { playRun } from "../src/results/play-run.js";
import { sha256 } from "../src/support/hash.js";
import { buildTraces } from "../src/tracks/investigation/traces/build.js";
import { checkTraces } from "../src/tracks/investigation/traces/check/check.js";
import { checkLines } from "../src/tracks/investigation/traces/check/check-lines.js";
import { curateTraces } from "../src/tracks/investigation/traces/curate.js";
import { tracesFromRun } from "../src/tracks/investigation/traces/from-run.js";
import { investigationTrack } from "../src/tracks/investigation/track.js";
import { generateEpisodeSet } from "../src/tracks/investigation/truth/generate-set.js";
import { importEpisodes } from "../src/tracks/investigation/truth/import-episodes.js";
import { chatReply, modelAt } from "./support/chat-model.js";
import { describeUnless } from "./support/needs.js";
import { standIn } from "./support/stand-in.js";
import { workspace } from "./support/workspace.js";

const space = workspace();
const config = space.config();
const files = ["train.jsonl", "validation.jsonl", "data-card.json", "data-card.md"];
/** Two batches. */
const count = 56;

const build = (out, options) => buildTraces(config, { count, out: space.path(out), ...options });
const command = (out, total, ...flags) => [
  "traces",
  "build",
  "--count",
  String(total),
  "--out",
  out,
  ...flags,
];
const curate = (from, out, options) =>
  curateTraces(space.path(from), { out: space.path(out), ...options });
const hashesOf = (folder) => files.map((name) => sha256(space.read(folder, name)));
const tracesIn = (folder) => files.slice(0, 2).flatMap((name) => space.readJsonl(folder, name));
const refusal = (message) => ({ name: "UserError", message: expect.stringMatching(message) });

function tally(traces, keyOf) {
  const counts = {};
  for (const { meta } of traces) counts[keyOf(meta)] = (counts[keyOf(meta)] ?? 0) + 1;
  return counts;
}

/** A folder with the card of `whole`, and these traces. */
function folderOf(name, traces) {
  cpSync(space.path("whole"), space.path(name), { recursive: true });
  space.write(`${name}/train.jsonl`, traces.map((trace) => `${JSON.stringify(trace)}\n`).join(""));
  space.write(`${name}/validation.jsonl`, "");
}

let whole = [];
beforeAll(async () => {
  // A single batch starts no thread, so these are the bytes of none.
  await build("whole", { count: count - 48 });
  cpSync(space.path("whole"), space.path("begun"), { recursive: true });
  await build("whole");
  whole = tracesIn("whole");
});

describe("traces build", () => {
  it("gives the same bytes on two threads", async () => {
    const built = await space.socbench(command("two", count, "--threads", "2", "--json"));
    expect(built.json()).toMatchObject({ complete: true, trace_count: count });
    expect(hashesOf("two")).toEqual(hashesOf("whole"));
  });

  it("goes on after a kill, to the same bytes", async () => {
    const train = space.path("begun", "train.jsonl");
    const before = statSync(train).size;
    const { child, ended } = space.start(command("begun", 100_000, "--threads", "1"));
    while (statSync(train).size === before && child.exitCode === null) await sleep(2);
    child.kill("SIGKILL");
    expect((await ended).code).toBeNull();
    appendFileSync(train, '{"format_version":1,"meta":{"torn');
    await expect(curate("begun", "too-early")).rejects.toMatchObject(refusal(/unfinished/));
    await build("begun");
    expect(hashesOf("begun")).toEqual(hashesOf("whole"));
  });

  it("writes a card that counts what the files hold, and keeps twins in one split", () => {
    const validation = space.readJsonl("whole", "validation.jsonl");
    const card = space.readJson("whole", "data-card.json");
    expect(card).toMatchObject({
      trace_count: whole.length,
      splits: { train: count - 4, validation: validation.length },
      by_verdict: { true_positive: count / 2, false_positive: count / 2 },
      by_scenario: tally(whole, (meta) => meta.scenario),
      by_tokens: tally(whole, (meta) => Math.ceil(meta.tokens / 1000) * 1000),
      built: { fingerprint: expect.stringMatching(/^[0-9a-f]{16}$/) },
    });
    expect(Object.keys(card.by_scenario)).toHaveLength(12);
    expect(space.read("whole", "data-card.md")).toContain(card.built.fingerprint);
    expect(
      Object.values(tally(validation, ({ world }) => `${world.scenario} ${world.round}`)),
    ).toEqual([2, 2]);
  });

  it("holds scenarios out, and draws other worlds from another seed", async () => {
    const [kept, ...holdOut] = Object.keys(tally(whole, (meta) => meta.scenario));
    const { card } = await build("held", { count: 4, seed: 8, holdOut });
    const traces = tracesIn("held");
    expect([tally(traces, (meta) => meta.scenario), card.built.recipe.held_out]).toEqual([
      { [kept]: 4 },
      holdOut.sort(),
    ]);
    expect(new Set([...whole, ...traces].map(({ meta }) => meta.episode_id)).size).toBe(count + 4);
    await expect(build("none", { holdOut: [kept, ...holdOut] })).rejects.toMatchObject(
      refusal(/Every scenario/),
    );
    await expect(build("none", { holdOut: ["kerberosting"] })).rejects.toMatchObject(
      refusal(/kerberoasting/),
    );
  });

  it("leaves alone a folder of other settings, and a stranger's files", async () => {
    const few = {
      count: 4,
      seed: 8,
      holdOut: space.readJson("whole", "data-card.json").built.recipe.scenarios.slice(1),
    };
    const before = hashesOf("whole");
    await expect(build("whole", few)).rejects.toMatchObject(
      refusal(/other settings \(seed, scenarios, held_out\)/),
    );
    space.write("mine/train.jsonl", "mine");
    await expect(build("mine", few)).rejects.toMatchObject(refusal(/in the way/));
    expect([hashesOf("whole"), space.read("mine/train.jsonl")]).toEqual([before, "mine"]);
  });
});

describeUnless(
  spawnSync("redis-server", ["--version"]).status !== 0 && "redis-server on PATH",
  "--queue",
  () => {
    it("gives the same bytes", async () => {
      const redis = await startRedis();
      onTestFinished(redis.stop);
      const worker = space.start(["worker", "--queue", redis.url]);
      onTestFinished(() => worker.child.kill("SIGKILL"));
      expect((await space.socbench(command("queued", count, "--queue", redis.url))).code).toBe(0);
      expect(hashesOf("queued")).toEqual(hashesOf("whole"));
      worker.child.kill("SIGINT");
      expect((await worker.ended).stdout).toMatch(/Made \d+ traces/);
    });
  },
);

describe("traces curate", () => {
  it("takes each scenario and verdict in turn, the same for the same seed", async () => {
    await curate("whole", "slice", { count: 24 });
    const slice = tracesIn("slice");
    expect(
      Object.values(tally(slice, (meta) => `${meta.scenario} ${meta.is_true_positive}`)),
    ).toEqual(Array(24).fill(1));
    expect(whole).toEqual(expect.arrayContaining(slice));
    await curate("whole", "again", { count: 24 });
    await curate("whole", "other", { count: 24, seed: 8 });
    expect(hashesOf("again")).toEqual(hashesOf("slice"));
    expect(hashesOf("other")[0]).not.toBe(hashesOf("slice")[0]);
    await expect(curate("slice", "whole")).rejects.toMatchObject(refusal(/holds traces already/));
  });

  it("keeps to the token limit, and stops when one verdict runs out", async () => {
    const maxTokens = whole.map(({ meta }) => meta.tokens).sort((a, b) => a - b)[count / 2];
    const fitting = whole.filter(({ meta }) => meta.tokens <= maxTokens);
    const scarcer = Math.min(...Object.values(tally(fitting, (meta) => meta.is_true_positive)));
    const { card } = await curate("whole", "short", { maxTokens });
    expect(fitting).toEqual(expect.arrayContaining(tracesIn("short")));
    expect(card.by_verdict).toEqual({ true_positive: scarcer, false_positive: scarcer });
    expect(card.curated.too_long).toBe(count - fitting.length);
    await expect(curate("whole", "tiny", { maxTokens: 100 })).rejects.toMatchObject(
      refusal(/the shortest has \d+/),
    );
  });

  it("warns of a scenario whose verdict can be guessed", async () => {
    const isKept = ({ meta }) => meta.is_true_positive || meta.scenario !== "kerberoasting";
    folderOf("skewed", whole.filter(isKept));
    const warnings = [];
    await curate("skewed", "skewed-slice", { log: { warn: (text) => warnings.push(text) } });
    expect(warnings).toContainEqual(
      expect.stringContaining("prevails in kerberoasting (2 of 2 are attacks), so"),
    );
  });

  it("drops a trace that differs from another only in its ids and times", async () => {
    const originals = whole.filter(({ meta }) => meta.is_true_positive).slice(0, 5);
    const disguise = (text) =>
      text.replace(/\bev[0-9a-f]{7}\b/g, "ev0000001").replace(/T\d\d:\d\d/g, "T03:33");
    const copies = originals.map((trace) => JSON.parse(disguise(JSON.stringify(trace))));
    expect(copies).not.toEqual(originals);
    folderOf("doubled", [...originals, ...copies]);
    const { card } = await curate("doubled", "single");
    expect([card.trace_count, card.curated.near_duplicates]).toEqual([5, 5]);
    expect(Object.values(tally(tracesIn("single"), (meta) => meta.episode_id))).toEqual([
      1, 1, 1, 1, 1,
    ]);
  });
});

describe("traces check", () => {
  const anAttack = () => structuredClone(whole.find(({ meta }) => meta.is_true_positive));
  const callOf = (message) => message.tool_calls[0].function;
  function editReport({ messages }, edit) {
    const call = callOf(messages.at(-1));
    const report = JSON.parse(call.arguments);
    call.arguments = JSON.stringify({ ...report, ...edit(report) });
  }
  const rootOf = ({ messages }) => JSON.parse(callOf(messages.at(-1)).arguments).root_cause.log_id;

  it.each([
    [
      "a remark on an event not yet shown",
      ["ungrounded"],
      (t) => (t.messages[2].content += ` See ${rootOf(t)}.`),
    ],
    [
      "an invented address",
      ["ungrounded"],
      (t) => editReport(t, () => ({ summary: "From 198.51.100.0." })),
    ],
    ["the wrong verdict", ["unsolved"], (t) => editReport(t, () => ({ is_true_positive: false }))],
    ["no containment", ["unsolved"], (t) => editReport(t, () => ({ actions: [] }))],
    [
      "an invented quote",
      ["unsolved"],
      (t) =>
        editReport(t, ({ evidence }) => ({
          evidence: evidence.map((one) => ({ ...one, quote: "never in the log" })),
        })),
    ],
    [
      "a marked result",
      ["unfaithful"],
      (t) => (t.messages[3].content = t.messages[3].content.replace("{", '{"hint":1,')),
    ],
  ])("catches %s", async (_, faults, damage) => {
    const trace = anAttack();
    damage(trace);
    const [checked] = await checkLines(config, {
      path: "",
      lines: [{ number: 1, text: JSON.stringify(trace) }],
    });
    expect(Object.keys(checked.faults)).toEqual(faults);
  });

  it("passes what the teacher made, and fails one in the default set's world, with its line and exit code 4", async () => {
    const leaked = anAttack();
    leaked.meta.world.seed = "7";
    folderOf("leaky", [...whole, leaked]);
    const { code, json } = await space.socbench([
      "traces",
      "check",
      "leaky",
      "--threads",
      "1",
      "--json",
    ]);
    expect([code, json()]).toMatchObject([
      4,
      { passed: false, trace_count: count + 1, faults: { shared_world: 1 } },
    ]);
    expect(new Set(json().examples.map(({ line }) => line))).toEqual(new Set([count + 1]));
  });
});

describe("traces from-run", () => {
  let episodes = "";
  const play = (order, own = config) => playRun(investigationTrack, own, { episodes, ...order });
  const fromRun = (run, out, options) =>
    tracesFromRun(config, run.dir, { out: space.path(out), ...options });
  beforeAll(async () => {
    episodes = (await generateEpisodeSet(config, { count: 2, events: 200, seed: 99 })).manifest
      .set_hash;
  });

  it("exports a model's solved attempt as the model was sent it, and check names its set", async () => {
    const taught = await play({ providers: ["oracle"], limit: 1 });
    await expect(fromRun(taught, "cheat")).rejects.toMatchObject(refusal(/would teach nothing/));
    // The stand-in repeats the oracle's calls, which solve the first twin and can't solve the second.
    const turns = space.readJsonl(taught.dir, "journal.jsonl").filter(({ calls }) => calls);
    const server = await standIn(({ body }) => {
      const { calls } = turns[body.messages.filter(({ role }) => role === "assistant").length];
      return chatReply({ text: "Next.", calls: calls.map(({ name, args }) => [name, args]) });
    });
    const run = await play(
      { providers: ["model"] },
      space.config({ providers: { model: modelAt(server) } }),
    );
    expect(run.summary.scoring["model/incident_responder"].solved_rate).toBe(0.5);

    const { card } = await fromRun(run, "solved");
    expect(card).toMatchObject({ trace_count: 1, by_author: { "model/incident_responder": 1 } });
    const [{ messages, tools }] = tracesIn("solved");
    const said = (all) =>
      all.map(({ role, content, tool_calls }) => [
        role,
        content,
        tool_calls?.map((c) => c.function),
      ]);
    const sent = server.requests.map(({ body }) => [said(body.messages), body.tools]);
    expect(sent).toContainEqual([said(messages.slice(0, -1)), tools]);
    expect([messages[0], tools]).toEqual([whole[0].messages[0], whole[0].tools]);

    const { faults, examples } = await checkTraces(config, space.path("solved"), {
      episodes: [episodes],
    });
    expect(faults).toMatchObject({ unsolved: 0, unfaithful: 0, shared_world: 1 });
    expect(examples.at(-1).message).toContain(episodes);
  });

  it("blames the keys, not the model, when they can't tell what is solved", async () => {
    const row = {
      episode_id: "one",
      initial_alert: { title: "An alert" },
      log_corpus: [{ log_id: "a", source: "linux", message: "An event" }],
      hidden_ground_truth: { is_true_positive: true },
    };
    const set = await importEpisodes(config, space.write("row.jsonl", JSON.stringify(row)));
    const run = await play({ episodes: set.manifest.set_hash, providers: ["mock"] });
    await expect(fromRun(run, "ungraded")).rejects.toMatchObject(refusal(/lack some gold/));
  });

  it("says so when nothing was solved", async () => {
    const run = await play({ providers: ["mock"], ablation: "tools_off" });
    await expect(fromRun(run, "nothing")).rejects.toMatchObject(refusal(/solved none/));
  });
});
