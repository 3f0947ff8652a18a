// Ways to get a score, or to spend, without skill or notice.
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, describe, expect, it, vi } from "vitest";
import {
  exportRun,
  generateEpisodeSet,
  investigationTrack,
  leaderboard,
  run,
  verify,
} from "../src/index.js";
import { playRun } from "../src/results/play-run.js";
import { reliabilityMarks, reliabilitySentences } from "../src/results/reliability/sentences.js";
import { commandFor, served } from "./support/outside.js";
import { toyTrack } from "./support/toy-track.js";
import { indexFlows, twoSmallNetworks } from "./support/two-networks.js";
import { workspace } from "./support/workspace.js";

afterEach(() => vi.unstubAllEnvs());

describe("a journal whose wrong attempts were edited away, and then resumed,", () => {
  async function replayedAfter(edit) {
    const space = workspace();
    const config = space.config();
    const { path } = await indexFlows(space, config, twoSmallNetworks());
    const { dir } = await run(config, {
      datasetHash: path,
      mode: "all",
      personas: ["soc_analyst"],
      limit: 6,
    });
    const events = space.readJsonl(dir, "journal.jsonl");
    const ending = events.find(({ type }) => type === "attempt_ended");
    space.write(
      `${dir}/journal.jsonl`,
      edit(events, ending)
        .map((event) => `${JSON.stringify(event)}\n`)
        .join(""),
    );
    await run(config, { resume: dir });
    await exportRun(config, dir, { out: space.path("bundle") });
    const [entry] = (await leaderboard(config, [dir])).entries;
    return { entry, ...(await verify(config, space.path("bundle"))) };
  }
  const replaced = (events, ending, changes) =>
    events.map((event) => (event === ending ? { ...event, ...changes } : event));

  it.each([
    [
      "its outcome",
      (events, ending) => replaced(events, ending, { outcome: "error" }),
      "but has an answer",
    ],
    [
      "its answer too",
      (events, ending) => replaced(events, ending, { outcome: "error", answer: null }),
      "but has an answer",
    ],
    ["its ending", (events, ending) => events.filter((event) => event !== ending), "has no ending"],
  ])("fails to verify, and its table shows the retry: %s", async (_, edit, message) => {
    const { entry, verified, differences } = await replayedAfter(edit);
    expect([verified, differences[0].message]).toEqual([false, expect.stringContaining(message)]);
    expect(entry.reliability).toMatchObject({ retried_attempts: 1, replaced_answers: 1 });
  });

  it("verifies where a crash left the attempt open", async () => {
    const { entry, verified } = await replayedAfter((events, ending) =>
      events.slice(0, events.indexOf(ending)),
    );
    expect([verified, entry.reliability.replaced_answers]).toEqual([true, 1]);
  });
});

describe("a client of serve", () => {
  const report = {
    is_true_positive: false,
    severity: "low",
    incident_type: "false_positive",
    actions: [],
    summary: ".",
  };

  it.each([
    [undefined, 6],
    [true, 12],
  ])(
    "with bothTwins %s gets %i of 12 episodes, and its bundle verifies",
    async (bothTwins, count) => {
      const space = workspace();
      const config = space.config();
      const { path: episodes } = await generateEpisodeSet(config, { count: 12, events: 200 });
      const { call, run: playing } = await served(investigationTrack, config, {
        episodes,
        bothTwins,
      });
      for (let next = await call("next_case"); !next.done; next = await call("next_case"))
        await call(next.answer_tool, report);
      const { dir } = await playing;
      const twins = space.readJsonl(dir, "eval_units_summary.jsonl").map((row) => row.twin_id);
      expect([twins.length, new Set(twins).size]).toEqual([count, 6]);
      await exportRun(config, dir, { out: space.path("bundle") });
      expect((await verify(config, space.path("bundle"))).differences).toEqual([]);
    },
  );

  it("that reports its cost is held to the budget, and its model and tokens are shown", async () => {
    const { call, run: playing } = await served(toyTrack(), workspace().config(), {
      providers: [],
      limit: 10,
      costBudgetUsd: 1,
    });
    const usage = { cost_usd: 0.4, input_tokens: 100, output_tokens: 7, model: "their-model" };
    for (let next = await call("next_case"); !next.done; next = await call("next_case", usage))
      await call("answer", { even: true });
    const { summary } = await playing;
    expect(summary).toMatchObject({
      aborted_for_budget: true,
      rendering_count: 2,
      total_cost_usd: 0.8,
    });
    expect(summary.reliability["client/counter"]).toMatchObject({
      served_models: { "their-model": 2 },
      reported_tokens: { input: 200, output: 14 },
    });
  });

  it("is booked at its cap where it stops reporting", async () => {
    const { call, run } = await served(toyTrack(), workspace().config(), {
      limit: 9,
      costBudgetUsd: 1.2,
    });
    await call("next_case");
    for (let next = await call("next_case", { cost_usd: 0.1 }); !next.done; )
      next = await call("next_case");
    const { summary } = await run;
    expect(summary).toMatchObject({
      aborted_for_budget: true,
      known_cost_usd: 1.1,
      estimated_cost_usd: 1,
    });
  });

  it("is held to the budget by a report that comes after its attempt was closed", async () => {
    const order = { limit: 9, costBudgetUsd: 1 };
    const { call, run } = await served(toyTrack({ seconds: 0.1 }), workspace().config(), order);
    await call("next_case");
    await sleep(2600);
    while (!(await call("next_case", { cost_usd: 0.4 })).done);
    const { summary } = await run;
    expect(summary).toMatchObject({
      rendering_count: 2,
      known_cost_usd: 0.8,
      total_cost_usd: null,
    });
    expect(summary.reliability["client/counter"].lost_cost_usd).toBe(0);
  });

  it("gets no further case by resuming a run whose budget is spent", async () => {
    const config = workspace().config();
    const first = await served(toyTrack(), config, { limit: 9, costBudgetUsd: 0.5 });
    await first.call("next_case");
    await first.call("next_case", { cost_usd: 0.4 });
    const second = await served(toyTrack(), config, { resume: (await first.run).dir });
    expect(await second.call("next_case")).toEqual({ done: true, complete: false });
  });

  it("is named in tables where it spent more than its cap", async () => {
    const { call, run } = await served(toyTrack(), workspace().config(), {});
    await call("next_case");
    await call("answer", { even: true });
    await call("next_case", { cost_usd: 5 });
    const figures = (await run).summary.reliability["client/counter"];
    expect(reliabilitySentences(figures, null)).toEqual([
      expect.stringMatching(/^1 of its 1 attempt cost more than/),
    ]);
    expect(reliabilityMarks(figures)).toEqual(["1 over the cost cap"]);
  });

  it("is offered a case again after its own outage", async () => {
    const { call, run: playing } = await served(toyTrack(), workspace().config(), {
      providers: [],
    });
    const first = await call("next_case");
    expect((await call("next_case", { outage: "Our model is down." })).brief).toEqual(first.brief);
    await call("answer", { even: true });
    await call("next_case");
    const { summary } = await playing;
    expect([summary.complete, summary.reliability["client/counter"].failed_calls]).toEqual([
      true,
      { outage: 1 },
    ]);
  });

  it("finds the notice of a spent budget in the structured content", async () => {
    const { client, call, leave } = await served(toyTrack({ calls: 1 }), workspace().config(), {
      providers: [],
    });
    await call("next_case");
    const { structuredContent } = await client.callTool({ name: "digits", arguments: {} });
    leave();
    expect(structuredContent.notice).toContain("Your budget is spent");
  });
});

describe("an outside program", () => {
  async function runOf(agent, order = {}) {
    const space = workspace();
    const result = await playRun(toyTrack(), space.config({ providers: { agent } }), {
      providers: ["agent"],
      ...order,
    });
    return { ...result, journal: space.read(result.dir, "journal.jsonl") };
  }

  it("is held to the budget though it prints a line after its cost", async () => {
    const { summary } = await runOf(commandFor("say", '{"cost_usd": 0.4}\nGoodbye.'), {
      limit: 12,
      costBudgetUsd: 1,
    });
    expect(summary).toMatchObject({ aborted_for_budget: true, total_cost_usd: 0.8 });
  });

  it("is tried max_retries times more after an outage, which is no wrong answer", async () => {
    const agent = {
      ...commandFor("quit", '{"outage": "The API is down.", "cost_usd": 0.01}'),
      max_retries: 2,
    };
    const { summary } = await runOf({ ...agent, retry_base_seconds: 0 });
    expect(summary).toMatchObject({ complete: false, error_count: 1 });
    expect(summary.reliability["agent/counter"]).toMatchObject({
      retries: 2,
      failed_calls: { outage: 3 },
      lost_cost_usd: 0.03,
    });
  });

  it("can't take back an answer by claiming an outage", async () => {
    const { summary } = await runOf(commandFor("say", '{"outage": "It went badly."}'));
    expect([summary.complete, summary.reliability["agent/counter"].retries]).toEqual([true, 0]);
  });

  it("leaves no secret that it repeats in the run's files", async () => {
    vi.stubEnv("VENDOR_TOKEN", "tok-0123456789");
    vi.stubEnv("DATABASE_URL", "postgres://me:pa55-of-the-db@db/x");
    const { journal } = await runOf(commandFor("echo", "--api-key", "arg-9876543210"));
    expect(journal).toContain("[VENDOR_TOKEN]");
    expect(journal).not.toMatch(/tok-0123456789|pa55-of-the-db|arg-9876543210/);
  });
});
