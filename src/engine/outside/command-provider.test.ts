import { chmodSync } from "node:fs";
import { connect } from "node:net";
import { PassThrough } from "node:stream";
import { finished } from "node:stream/promises";
import { afterEach, describe, expect, it, vi } from "vitest";
import { commandFor, survivors } from "../../../test/support/outside.js";
import { toyTrack } from "../../../test/support/toy-track.js";
import { workspace } from "../../../test/support/workspace.js";
import { playRun } from "../../results/play-run.js";
import { reportIn } from "./program.js";

afterEach(() => vi.unstubAllEnvs());

async function runOf(folder, agent, order = {}, budget = {}) {
  const config = folder.config({ providers: { agent } });
  const run = await playRun(toyTrack(budget), config, { providers: ["agent"], ...order });
  return { ...run, rows: folder.readJsonl(run.dir, "renderings.jsonl") };
}

describe("a command provider", () => {
  it("gives each attempt its own case and secret address, one answer, and no shell", async () => {
    const folder = workspace();
    const { dir, rows, summary } = await runOf(
      folder,
      commandFor("witness", folder.path("seen"), "$HOME; *"),
      {
        limit: 2,
      },
    );
    const seen = folder.readJsonl("seen");

    for (const { url, assignment, digits, second, statuses, words } of seen) {
      expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{48}\/mcp$/);
      expect(assignment).toMatchObject({
        prompt: "Say whether the number is even.",
        answer_tool: "answer",
      });
      expect(digits.rows[0][1]).toBe(Number(assignment.brief.id));
      expect([second.error, statuses, words]).toEqual([
        "Not run: the attempt is over.",
        [404, 403],
        ["$HOME; *"],
      ]);
      expect(folder.read(dir, "journal.jsonl")).not.toContain(url);
    }
    expect(new Set(seen.map(({ url }) => new URL(url).pathname)).size).toBe(2);
    const endings = folder
      .readJsonl(dir, "journal.jsonl")
      .filter(({ type }) => type === "attempt_ended");
    expect(endings.map(({ answer }) => answer)).toEqual([{ even: true }, { even: true }]);
    expect(rows.map((row) => row.cost_usd)).toEqual([null, null]);
    expect(summary).toMatchObject({ total_cost_usd: null, known_cost_usd: 0 });
  });

  it("stops listening when the attempt ends", async () => {
    const folder = workspace();
    await runOf(folder, commandFor("witness", folder.path("seen")));
    const { port } = new URL(folder.readJsonl("seen")[0].url);
    const fault = await new Promise((seen) =>
      connect(port, "127.0.0.1").on("error", seen).on("connect", seen),
    );
    expect(fault?.code).toBe("ECONNREFUSED");
  });

  it("books what is reported, so that the budget stops the run", async () => {
    const agent = commandFor("say", 'Done.\n{"cost_usd": 0.7}');
    const { summary, rows } = await runOf(workspace(), agent, { limit: 5, costBudgetUsd: 0.9 });
    expect(summary).toMatchObject({
      total_cost_usd: 0.7,
      aborted_for_budget: true,
      complete: false,
    });
    expect(rows).toMatchObject([{ outcome: "answered", cost_usd: 0.7, cap_hit_reason: "cost" }]);
    expect(summary.reliability["agent/counter"].over_cap_attempts).toBe(1);
  });

  it("books the cap when a program that has reported a cost gives none", async () => {
    const folder = workspace();
    const script = `test -e "$0" && exit 1; touch "$0"; echo '{"cost_usd": 0.1}'`;
    const agent = {
      type: "command",
      command: ["sh", "-c", script, folder.path("ran")],
      max_concurrency: 1,
    };
    const { summary, rows } = await runOf(folder, agent, { limit: 5, costBudgetUsd: 1 });
    expect(rows.map((row) => row.cost_usd)).toEqual([0.1, null]);
    expect(summary).toMatchObject({
      known_cost_usd: 0.6,
      estimated_cost_usd: 0.5,
      aborted_for_budget: true,
    });
  });

  it("makes a crash an outcome, with its cost and the end of its stderr but no key", async () => {
    vi.stubEnv("AGENT_API_KEY", "sk-not-a-real-key");
    const { summary, rows } = await runOf(workspace(), commandFor("crash"));
    expect([summary.complete, rows[0].outcome, rows[0].cost_usd]).toEqual([true, "invalid", 0.25]);
    expect(rows[0].reason).toMatch(/exited with code 7 .*Bad key \[AGENT_API_KEY]\\u001b\[2J$/s);
    expect(rows[0].reason.length).toBeLessThan(1200);
  });

  const onLinux = it.runIf(process.platform === "linux");

  onLinux(
    "ends a program that overruns and all that it started, though they ignore SIGTERM",
    async () => {
      const folder = workspace();
      const { rows, summary } = await runOf(
        folder,
        commandFor("hang", folder.path("pids"), "escapedProcesses"),
        {},
        { seconds: 3 },
      );
      expect(summary).toMatchObject({
        total_cost_usd: null,
        known_cost_usd: 0.5,
        estimated_cost_usd: 0.5,
      });
      expect(rows).toMatchObject([
        { outcome: "invalid", cap_hit_reason: "wall_clock", cost_usd: null },
      ]);
      expect(rows[0].reason).toMatch(/stopped after 5 seconds.*Still thinking/s);
      await expect
        .poll(() => survivors(folder.readJsonl("pids")[0]), { timeout: 20_000 })
        .toEqual([]);
    },
  );

  onLinux("ends what a finished program left running", async () => {
    const folder = workspace();
    const { rows } = await runOf(folder, commandFor("abandon", folder.path("pids")));
    expect(rows[0].outcome).toBe("answered");
    await expect
      .poll(() => survivors(folder.readJsonl("pids")[0]), { timeout: 20_000 })
      .toEqual([]);
  });

  it("stops, resumably, if the program can't be started, and won't resume an edited one", async () => {
    const folder = workspace();
    const agent = {
      type: "command",
      command: [folder.write("agent.sh", "#!/bin/sh\n")],
      max_concurrency: 1,
    };
    const { summary, rows, dir } = await runOf(folder, agent, { limit: 3 });
    expect(summary.stopped_providers.agent).toMatch(/Can't start .*agent.sh": it isn't executable/);
    expect(rows.map((row) => row.outcome)).toEqual(["error"]);

    chmodSync(folder.path("agent.sh"), 0o755);
    expect((await runOf(folder, agent, { resume: dir })).summary.complete).toBe(true);
    folder.write("agent.sh", "#!/bin/sh\nexit 1\n");
    await expect(runOf(folder, agent, { resume: dir })).rejects.toThrow(/the models .* changed/);
  });

  it("needs a command", async () => {
    await expect(runOf(workspace(), { type: "command" })).rejects.toThrow(
      "set providers.agent.command",
    );
  });
});

it.each([
  ['chatter\n{"cost_usd": 0.02}\r\n\n', 0.02],
  ['{"cost_usd": 0}', 0],
  ['{"cost_usd": 0.02}\nchatter\n{"step": 3}\n', 0.02],
  [`{"cost_usd": 0.02}\n${"noise\n".repeat(50_000)}`, 0.02],
  ['{"cost_usd": 0.01}\n{"cost_usd": 0.03}', 0.03],
  ['{"cost_usd": -1}', null],
  ['{"cost_usd": "0.02"}', null],
  ['{"cost_usd": 1e999}', null],
  ["0.02", null],
  ["", null],
])("reads the cost in output %#", async (stdout, cost) => {
  const stream = new PassThrough();
  const report = reportIn(stream);
  await finished(stream.end(stdout));
  expect(report().cost_usd ?? null).toBe(cost);
});
