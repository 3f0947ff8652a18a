import { describe, expect, it } from "vitest";
import { toyCase, toyRole } from "../../test/support/toy-track.js";
import { Attempt } from "./attempt.js";
import { parseArguments } from "./run-tool.js";

const look = (rows = 1) => ({ name: "digits", args: { rows } });

function begin(budget) {
  const events = [];
  const label = { attempt: "a", contestant: "c", repeat: 0, fingerprint: "f" };
  const attempt = new Attempt(label, toyRole(budget), toyCase("4"), {
    append: (event) => events.push(event),
  });
  const ending = () => attempt.close() && events.at(-1);
  return { attempt, ending };
}

describe("an attempt", () => {
  it("takes an answer within budget, which uses a turn but no call", async () => {
    const { attempt, ending } = begin();
    expect(await attempt.call("digits")).toMatchObject({
      rows: [[0, 4]],
      turns_left: 3,
      calls_left: 5,
    });
    await attempt.submit({ even: true });
    expect(ending()).toMatchObject({
      outcome: "answered",
      answer: { even: true },
      cap: null,
      turns_used: 2,
      tool_calls_used: 1,
    });
  });

  it("takes null for an argument that a tool can do without", async () => {
    expect(await begin().attempt.call("digits", { rows: null })).toMatchObject({ rows: [[0, 4]] });
  });

  it.each([
    ["turns", { turns: 1 }, {}],
    ["tool_calls", { calls: 1 }, {}],
    ["wall_clock", {}, { latencyMs: 600_000 }],
  ])("gives one more turn, for the answer alone, at the cap on %s", async (cap, budget, turn) => {
    const { attempt, ending } = begin(budget);
    await attempt.takeTurn({ calls: [look()], ...turn });
    const last = await attempt.takeTurn({
      calls: [look(), { name: "answer", args: { even: true } }],
    });
    expect(last.map(({ status }) => status)).toEqual(["skipped", "ok"]);
    expect(ending()).toMatchObject({ outcome: "forced", cap, tool_calls_used: 1 });
  });

  it("is invalid if the extra turn brings no answer", async () => {
    const { attempt, ending } = begin({ turns: 1 });
    await attempt.takeTurn({ calls: [] });
    expect(attempt.isOver).toBe(false);
    await attempt.takeTurn({ calls: [look()] });
    expect(attempt.isOver).toBe(true);
    expect(ending()).toMatchObject({ outcome: "invalid", answer: null });
  });

  it("answers each parallel call in order, charging for mistakes and skipping what is over budget", async () => {
    const { attempt } = begin({ calls: 5 });
    const calls = [
      look(),
      { name: "shell", args: {} },
      { name: "digits", args: "{rows" },
      look("many"),
      look(-1),
      look(),
    ];
    const answered = await attempt.takeTurn({ calls });
    expect(answered.map(({ status, result }) => [status, result.calls_left, result.error])).toEqual(
      [
        ["ok", 4, undefined],
        ["rejected", 3, 'You have no tool "shell". Yours are: digits, answer.'],
        ["rejected", 2, "The arguments are not a JSON object."],
        ["rejected", 1, expect.stringContaining("rows:")],
        ["rejected", 0, "rows can't be negative"],
        ["skipped", 0, expect.stringContaining("budget is spent")],
      ],
    );
  });

  it.each([{ even: "true" }, { even: true, odd: false }, {}])(
    "never repairs the answer %j, nor takes a second",
    async (args) => {
      const { attempt, ending } = begin();
      await attempt.takeTurn({
        calls: [
          { name: "answer", args },
          { name: "answer", args: { even: true } },
        ],
      });
      expect(ending()).toMatchObject({
        outcome: "invalid",
        answer: null,
        reason: expect.stringContaining("breaks the schema"),
      });
    },
  );

  it("cuts results to the room that is left, and says so", async () => {
    const { attempt } = begin();
    const [first, second] = await attempt.takeTurn({
      calls: [look(500), look(500)],
      maxResultBytes: 600,
    });
    expect(first.result.rows.length).toBeGreaterThan(10);
    expect(JSON.stringify(first.result).length).toBeLessThan(650);
    expect(first).toMatchObject({
      truncated: true,
      result: { total: 500, truncated: expect.stringContaining("Cut short") },
    });
    expect(second.result.rows).toBeUndefined();
  });

  it("has an unknown cost once any part of it is unknown", async () => {
    const { attempt, ending } = begin();
    attempt.addCost(null);
    await attempt.takeTurn({ calls: [], costUsd: 0.1 });
    expect(ending().cost_usd).toBeNull();
  });
});

it("keeps arguments as text if they don't parse or nest without end", () => {
  const deep = `${"[".repeat(9000)}${"]".repeat(9000)}`;
  expect(["", '{"a":1}', "{a", deep].map(parseArguments)).toEqual([{}, { a: 1 }, "{a", deep]);
});
