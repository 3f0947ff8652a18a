import { describe, expect, it } from "vitest";
import { toyScoreboard } from "../../../test/support/simulated-hosts.js";
import { errsEvery, toyCases, writeToyRun } from "../../../test/support/toy-run.js";
import { workspace } from "../../../test/support/workspace.js";
import { buildLeaderboard } from "./build.js";
import { renderLeaderboard } from "./render.js";

const space = workspace();
let count = 0;
const run = (players, options?) => writeToyRun(space, `r${++count}`, players, options);
const build = (...runs) => buildLeaderboard(toyScoreboard, runs);
const entry = (board, label) => board.entries.find((one) => one.label === label);
const perfect = (unit) => unit.positive;
const downFrom = (n) => ({
  flags: perfect,
  row: (unit) => (unit.n >= n ? { outcome: "error" } : {}),
});

describe("buildLeaderboard", () => {
  it("leaves a time that is unknown as unknown", async () => {
    const board = await build(
      run({ "a/elsewhere": { flags: perfect, row: () => ({ wall_time_ms: null }) } }),
    );
    expect(entry(board, "a/elsewhere").latency_ms).toEqual({ p50: null, p95: null });
  });

  it("ranks contestants, sets references apart, and says who doesn't clearly beat the best floor", async () => {
    const board = await build(
      run({
        "a/weak": errsEvery(6),
        "a/strong": perfect,
        "b/strong": perfect,
        "oracle/strong": { kind: "oracle", flags: perfect },
        "rule/single_shot": { kind: "floor", flags: errsEvery(7) },
      }),
    );
    expect(board.entries.map(({ section, rank, label }) => [section, rank, label])).toEqual([
      ["ranked", 1, "a/strong"],
      ["ranked", 1, "b/strong"],
      ["ranked", 3, "a/weak"],
      ["pooled", null, "a/*"],
      ["ceiling", null, "oracle/strong"],
      ["floor", null, "rule/single_shot"],
      ["floor", null, "always_benign/single_shot"],
    ]);
    expect(entry(board, "a/*")).toMatchObject({
      best_persona: "strong",
      cost_per_case_usd: expect.closeTo(0.01),
    });
    expect(entry(board, "a/*").scores.recall.value).toBeCloseTo((1 + 0.66) / 2);
    expect(entry(board, "a/strong").versus_floor).toMatchObject({
      floor: "rule/single_shot",
      clearly_better: true,
    });
    expect(board.notes).toEqual([
      expect.stringMatching(/^a\/weak doesn't clearly beat the best floor, rule/),
    ]);
  });

  it("scores several runs on their common cases, and tells the same contestant's runs apart", async () => {
    const whole = run({ "a/x": (unit) => (unit.n < 100 ? unit.positive : false) });
    const runs = [{}, { ablation: "tools_off" }].map((more) =>
      run({ "a/x": perfect }, { cases: toyCases.slice(0, 100), ...more }),
    );
    const board = await build(whole, ...runs, whole);
    expect(board.case_count).toBe(100);
    expect(entry(board, "a/x [run 1]")).toMatchObject({
      cases_played: 200,
      scores: { mcc: { value: 1 } },
    });
    expect(board.entries.filter((one) => one.rank).map((one) => one.label)).toEqual([
      "a/x (tools_off)",
      "a/x [run 1]",
      "a/x [run 2]",
    ]);
    expect(
      board.entries.filter((one) => one.section === "floor").map((one) => one.cases_scored),
    ).toEqual([100, 100]);
    expect(board.notes.join()).toContain("Only the 100 units that all have");
  });

  it("keeps the table for the others when one provider was down, and says that the run is incomplete", async () => {
    const stopped = run({ "a/x": perfect, "down/x": downFrom(0), "late/x": downFrom(150) });
    const board = await build(stopped);
    expect(board).toMatchObject({ case_count: 150, runs: [{ complete: false }] });
    expect(entry(board, "down/x")).toMatchObject({
      section: "unranked",
      rank: null,
      cost_per_case_usd: null,
    });
    expect(board.caveats[0]).toContain("no grade for 250 attempts");
  });

  it("leads with false alarms where nothing is positive", async () => {
    const cases = toyCases.filter((unit) => !unit.positive);
    const board = await build(run({ "loud/x": errsEvery(3), "quiet/x": errsEvery(9) }, { cases }));
    expect(board).toMatchObject({
      ranked_by: "fpr",
      entries: { 0: { label: "quiet/x", rank: 1, versus_floor: null } },
    });
    expect(board.notes[0]).toContain("misses weren't measured");
  });

  it("ranks nobody without common cases or rows", async () => {
    const apart = [toyCases.slice(0, 50), toyCases.slice(50)].map((cases) =>
      run({ "a/x": perfect }, { cases }),
    );
    const board = await build(...apart);
    expect(board.entries.map(({ rank, cases_scored }) => [rank, cases_scored])).toEqual([
      [null, 50],
      [null, 150],
    ]);
    expect(renderLeaderboard(board)).toContain("Nobody is ranked");
    const empty = await build(run({ "a/x": downFrom(0) }));
    for (const format of ["text", "markdown", "csv"])
      expect(renderLeaderboard(empty, format)).toContain("No attempt has been graded");
  });

  it("refuses to mix tracks or data sets", async () => {
    const first = run({ "a/x": perfect });
    await expect(build(first, run({ "a/x": perfect }, { track: "other" }))).rejects.toThrow(
      "different tracks",
    );
    await expect(build(first, run({ "a/x": perfect }, { dataset_hash: "fff" }))).rejects.toThrow(
      "different data sets",
    );
  });
});

describe("renderLeaderboard", () => {
  it("shows pass^k, scripted contestants, multipliers, caveats and unknown costs within 120 columns", async () => {
    const players = {
      "a_provider_with_a_very_long_name_indeed/detection_engineer": {
        flags: perfect,
        budget_multiplier: 2,
      },
      "mock/x": { kind: "scripted", flags: (unit, repeat) => repeat === 0 && unit.positive },
      "agent/x": {
        flags: perfect,
        row: () => ({ cost_usd: null }),
        caveats: ["reports its own usage."],
      },
    };
    const board = await build(run(players, { repeats: 2, caveats: ["The traffic is synthetic."] }));
    expect(entry(board, "mock/x").pass_k).toEqual({ 1: 0.75, 2: 0.5 });
    const text = renderLeaderboard(board);
    for (const part of [
      "pass^2",
      "mock: scripted",
      "budget ×2",
      "is synthetic",
      "agent: reports its own",
      "n/a",
    ]) {
      expect(text).toContain(part);
    }
    expect(Math.max(...text.split("\n").map((line) => line.length))).toBeLessThanOrEqual(120);
  });

  it("keeps names as text in every format", async () => {
    const board = await build(
      run({ '=HYPERLINK("x")/a|b': { flags: () => false, model: "<b>[m](u)\u001b[31m" } }),
    );
    expect(renderLeaderboard(board, "csv").split("\n")[1]).toMatch(
      /^"'=HYPERLINK\(""x""\)\/a\|b",1,ranked,"'=HYP/,
    );
    expect(renderLeaderboard(board, "markdown")).toContain(
      '| \\=HYPERLINK("x")/a\\|b | \\<b\\>\\[m\\](u)',
    );
    for (const format of ["text", "markdown", "csv"])
      expect(renderLeaderboard(board, format)).not.toContain("\u001b");
  });
});
