import { appendFileSync, existsSync, readdirSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { describe, expect, it } from "vitest";
import { briefOf, chatReply, modelAt, resultsOf } from "../../test/support/chat-model.js";
import { standIn } from "../../test/support/stand-in.js";
import { toyTrack } from "../../test/support/toy-track.js";
import { workspace } from "../../test/support/workspace.js";
import { dryRun } from "../engine/run/play-attempts.js";
import { Random } from "../support/random.js";
import { playRun, rescoreRun } from "./play-run.js";

const track = toyTrack();
const attemptUsd = (2 * (2000 * 1 + 50 * 2)) / 1e6;

/** Looks, and then answers wrongly for every third number. */
function fallible(request) {
  const [result] = resultsOf(request);
  if (!result) return chatReply({ calls: [["digits", {}]] });
  const number = result.rows[0][1];
  return chatReply({ calls: [["answer", { even: (number % 2 === 0) !== (number % 3 === 0) }]] });
}

async function setUp(script = fallible, settings = {}) {
  const server = await standIn(script);
  const folder = workspace();
  const configWith = (changes) =>
    folder.config({
      agent: { cost_usd_cap_per_rendering: 0.05 },
      providers: { model: modelAt(server, { ...settings, ...changes }), other: modelAt(server) },
    });
  return { server, folder, config: configWith({}), configWith };
}

describe("a run", () => {
  it("stopped by its budget goes on with a higher one, and pays for nothing twice", async () => {
    const { server, config } = await setUp();
    const first = await playRun(track, config, { limit: 30, costBudgetUsd: 0.1 });
    expect(first.summary).toMatchObject({
      aborted_for_budget: true,
      complete: false,
      rendering_count: 12,
    });
    const { summary, metadata } = await playRun(track, config, {
      resume: "latest",
      costBudgetUsd: 5,
    });
    expect(summary).toMatchObject({
      aborted_for_budget: false,
      complete: true,
      rendering_count: 30,
    });
    expect(summary.total_cost_usd).toBeCloseTo(30 * attemptUsd, 9);
    expect([server.requests.length, metadata.run_id, metadata.cost_budget_usd]).toEqual([
      60,
      first.metadata.run_id,
      5,
    ]);
  });

  it("goes case by case across contestants", async () => {
    const { config, folder } = await setUp();
    const { dir } = await playRun(track, config, {
      providers: ["model", "other"],
      limit: 30,
      costBudgetUsd: 0.1,
    });
    const casesOf = (provider) =>
      folder
        .readJsonl(dir, "renderings.jsonl")
        .filter((row) => row.provider === provider)
        .map((row) => Number(row.case_id));
    const firstSix = folder.readJson(dir, "cases.json").play_order.slice(0, 6).map(Number).sort();
    expect([casesOf("model").sort(), casesOf("other").sort()]).toEqual([firstSix, firstSix]);
  });

  it("with 30% of calls failing scores as a clean one, once resumed to completion", async () => {
    const clean = await playRun(track, (await setUp()).config, { limit: 40 });
    const random = new Random("faults");
    const faults = [
      { status: 429 },
      { status: 429, body: "<html>Slow down</html>" },
      { status: 500 },
      "drop",
      { body: '{"choi' },
      "hang",
    ];
    const { config } = await setUp(
      (request) => (random.chance(0.3) ? random.pick(faults) : fallible(request)),
      {
        max_retries: 1,
        timeout_seconds: 1,
      },
    );
    let { summary } = await playRun(track, config, { limit: 40 });
    expect(summary.error_count).toBeGreaterThan(0);
    expect(summary.scoring["model/counter"].outcomes.error).toBe(summary.error_count);
    for (let sitting = 0; sitting < 10 && !summary.complete; sitting++)
      ({ summary } = await playRun(track, config, { resume: "latest" }));
    expect(summary.scoring).toEqual(clean.summary.scoring);
    expect(summary.total_cost_usd).toBeGreaterThan(clean.summary.total_cost_usd);
  });

  it("when interrupted finishes the attempts under way, and starts no other", async () => {
    const interruption = new AbortController();
    const { server, config } = await setUp((request) => interruption.abort() ?? fallible(request));
    const { summary } = await playRun(
      track,
      config,
      { limit: 50 },
      { signal: interruption.signal },
    );
    expect(summary).toMatchObject({ complete: false, stopped_by: "interrupted", error_count: 0 });
    expect(summary.rendering_count).toBeLessThanOrEqual(6);
    expect(server.requests).toHaveLength(2 * summary.rendering_count);
  });

  it("keeps a call that was never settled on the ledger, and drops a torn last line", async () => {
    const { config, folder } = await setUp();
    const { dir } = await playRun(track, config, { limit: 2 });
    appendFileSync(
      folder.path(dir, "journal.jsonl"),
      '{"type":"reserved","call":"c","attempt":"a","usd":0.25}\n{"type":"settled","ca',
    );
    const { summary } = await playRun(track, config, { resume: dir });
    expect(summary.total_cost_usd).toBeCloseTo(2 * attemptUsd + 0.25, 9);
    expect(summary.estimated_cost_usd).toBe(0.25);
    expect(folder.readJsonl(dir, "journal.jsonl").at(-1).type).toBe("sitting_ended");
  });

  it("refuses a journal that is damaged before its end", async () => {
    const { config, folder } = await setUp();
    const { dir } = await playRun(track, config, { limit: 2 });
    folder.write(
      `${dir}/journal.jsonl`,
      folder.read(dir, "journal.jsonl").replace('{"type":"turn"', "{oops"),
    );
    await expect(playRun(track, config, { resume: dir })).rejects.toThrow(
      /journal.jsonl, line \d+, is not valid JSON/,
    );
  });

  it.each([
    ["models", { model: "another" }],
    ["budgets", { budget_multiplier: 2 }],
    ["prices", { price: { input: 3, output: 3 } }],
  ])("refuses to resume when the %s changed", async (part, changes) => {
    const { config, configWith } = await setUp();
    await playRun(track, config, {});
    await expect(playRun(track, configWith(changes), { resume: "latest" })).rejects.toThrow(
      `the ${part} (model/counter)`,
    );
  });

  it("is kept from a second process by its lock, but not by the lock of a dead one", async () => {
    const { config, folder } = await setUp();
    const { dir } = await playRun(track, config, {});
    const live = folder.write(`${dir}/.lock.${process.ppid}.${encodeURIComponent(hostname())}`, "");
    await expect(playRun(track, config, { resume: dir })).rejects.toThrow(
      `in use by process ${process.ppid}`,
    );
    rmSync(live);
    folder.write(`${dir}/.lock.999999999.${encodeURIComponent(hostname())}`, "");
    await playRun(track, config, { resume: dir });
    expect(readdirSync(dir).filter((name) => name.startsWith(".lock"))).toEqual([]);
  });

  it("takes over identical attempts, and pays only for the new part", async () => {
    const { server, config, configWith } = await setUp();
    const { dir } = await playRun(track, config, { limit: 4 });
    const { summary } = await playRun(track, config, { limit: 6, repeats: 2, reuse: [dir] });
    expect(summary).toMatchObject({ rendering_count: 12, reused_rendering_count: 4 });
    expect(server.requests).toHaveLength(2 * 12);
    expect(summary.total_cost_usd).toBeCloseTo(8 * attemptUsd, 9);
    expect(summary.scoring["model/counter"].cost_per_unit_usd).toBeCloseTo(attemptUsd, 9);
    const warmer = await playRun(track, configWith({ temperature: 1 }), { limit: 4, reuse: [dir] });
    expect(warmer.summary.reused_rendering_count).toBe(0);
  });

  it("that died while taking attempts over takes the rest on resume", async () => {
    const { server, config, folder } = await setUp();
    const { dir } = await playRun(track, config, { limit: 4 });
    const onStart = () => {
      throw new Error("died");
    };
    await expect(playRun(track, config, { limit: 5, reuse: [dir] }, { onStart })).rejects.toThrow(
      "died",
    );
    expect(await dryRun(track, config, { resume: "latest" })).toMatchObject({ attempts: 1 });
    const { summary } = await playRun(track, config, { resume: "latest" });
    expect([summary.reused_rendering_count, server.requests.length]).toEqual([4, 2 * 5]);

    rmSync(folder.path(dir), { recursive: true });
    expect((await playRun(track, config, { resume: "latest" })).summary.complete).toBe(true);
  });

  it("warns before it pays again for what it was asked to reuse", async () => {
    const { config, configWith } = await setUp();
    const { dir } = await playRun(track, config, { limit: 2 });
    expect((await dryRun(track, config, { limit: 3, reuse: [dir] })).warnings).toEqual([]);
    const { warnings } = await dryRun(track, configWith({ price: { input: 1, output: 1 } }), {
      limit: 3,
      reuse: [dir],
    });
    expect(warnings).toEqual([
      expect.stringMatching(/model\/counter can't be taken over .* prices differ/),
    ]);
  });

  it("averages repeats within a case, and gives pass^k", async () => {
    const seen = new Set();
    const rightOnce = (request) =>
      chatReply({ calls: [["answer", { even: seen.size < seen.add(briefOf(request).id).size }]] });
    const { summary } = await playRun(track, (await setUp(rightOnce)).config, { repeats: 2 });
    expect(summary.scoring["model/counter"]).toMatchObject({
      accuracy: 0.5,
      pass_k: { 1: 0.5, 2: 0 },
    });
  });

  it("is graded again from its journal alone", async () => {
    const { server, config } = await setUp();
    const run = await playRun(track, config, { limit: 5 });
    for (const name of ["summary.json", "renderings.jsonl", "eval_units_summary.jsonl"])
      rmSync(`${run.dir}/${name}`);
    expect((await rescoreRun(track, config, run)).summary).toEqual(run.summary);
    expect(server.requests).toHaveLength(10);
  });

  it("as a dry run makes no call and no folder, and shows the request that a real one sends", async () => {
    const { server, config } = await setUp();
    const remaining = await dryRun(track, config, { limit: 10, repeats: 2 });
    expect(remaining).toMatchObject({ attempts: 20, worst_case_cost_usd: 1 });
    expect(remaining.expected_cost_usd).toBeGreaterThan(0);
    expect([server.requests.length, existsSync(config.paths.runs_root)]).toEqual([0, false]);
    await playRun(track, config, {});
    expect(remaining.requests.model).toEqual({
      endpoint: `${server.url}/v1`,
      sample_request: server.requests[0].body,
    });
  });

  it("as a dry run warns of a budget that covers no attempt", async () => {
    const { config } = await setUp();
    const warningsAt = async (costBudgetUsd) =>
      (await dryRun(track, config, { limit: 1, costBudgetUsd })).warnings;
    expect(await warningsAt(0.04)).toEqual([
      expect.stringContaining("can't cover one attempt's cap of $0.05"),
    ]);
    expect(await warningsAt(0.05)).toEqual([]);
  });

  it("says in its leaderboard if a cost is an estimate", async () => {
    const { config, folder } = await setUp((request) => {
      const reply = fallible(request);
      delete reply.body.usage;
      return reply;
    });
    const { dir } = await playRun(track, config, { limit: 2 });
    expect(folder.readJson(dir, "leaderboard.json").caveats.join()).toContain(
      "its cost is partly an estimate",
    );
  });

  it("refuses a model with no price before any call", async () => {
    const { server, config } = await setUp(fallible, { price: undefined });
    await expect(playRun(track, config, {})).rejects.toThrow(/price/);
    expect(server.requests).toEqual([]);
  });
});
