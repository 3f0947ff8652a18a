import { describe, expect, it } from "vitest";
import { chatReply, isLastTurn, modelAt, resultsOf } from "../../../test/support/chat-model.js";
import { standIn } from "../../../test/support/stand-in.js";
import { toyTrack } from "../../../test/support/toy-track.js";
import { workspace } from "../../../test/support/workspace.js";
import { playRun } from "../../results/play-run.js";

const answer = chatReply({ calls: [["answer", { even: true }]] });
const look = (rows = 1) => chatReply({ calls: [["digits", { rows }]] });

async function play(script, { settings, budget, limit } = {}) {
  const server = await standIn(script);
  const folder = workspace();
  const config = folder.config({ providers: { model: modelAt(server, settings) } });
  const { dir, summary } = await playRun(toyTrack(budget), config, { limit });
  const renderings = folder.readJsonl(dir, "renderings.jsonl");
  return {
    requests: server.requests,
    summary,
    rendering: renderings[0],
    renderings,
    calls: folder.readJsonl(dir, "predictions_raw.jsonl"),
  };
}

describe("the model loop", () => {
  it("stops a model that only ever talks", async () => {
    const { requests, rendering } = await play([chatReply({ text: "Let me think." })]);
    expect(requests.map(isLastTurn)).toEqual([false, false, false, false, true]);
    expect(rendering).toMatchObject({
      outcome: "invalid",
      cap_hit_reason: "turns",
      turns_used: 5,
      final_valid: false,
    });
  });

  it("stops a model that only ever calls tools", async () => {
    const { requests, rendering } = await play([look()], { budget: { calls: 2 } });
    expect(requests).toHaveLength(3);
    expect(rendering).toMatchObject({
      outcome: "invalid",
      cap_hit_reason: "tool_calls",
      tool_calls_used: 2,
    });
  });

  it("only appends to the history, and never shrinks the tool list", async () => {
    const { requests, rendering } = await play([
      look(),
      chatReply({ text: "Hm." }),
      look(),
      look(),
      answer,
    ]);
    expect(rendering).toMatchObject({
      outcome: "forced",
      forced_final_answer: true,
      final_valid: true,
    });
    for (const [i, { body }] of requests.slice(1).entries()) {
      const before = requests[i].body;
      expect(body.messages.slice(0, before.messages.length)).toEqual(before.messages);
      expect(body.tools).toEqual(before.tools);
    }
  });

  it("takes a call that the server couldn't parse as a turn, booked at its worst case", async () => {
    const unparsed = {
      status: 500,
      body: { error: { message: "error parsing tool call: raw='{'" } },
    };
    const { requests, rendering, summary } = await play([unparsed, answer]);
    expect(requests[1].body.messages.at(-1).content).toContain("couldn't be parsed");
    expect(rendering).toMatchObject({ outcome: "answered", turns_used: 2 });
    expect(summary.estimated_cost_usd).toBeGreaterThan(0);
  });

  it("answers each of several parallel calls, in order", async () => {
    const calls = [
      ["digits", { rows: 1 }],
      ["digits", "{oops"],
      ["digits", { rows: 3 }],
      ["digits", { rows: 4 }],
    ];
    const { requests } = await play([chatReply({ calls }), answer], { budget: { calls: 3 } });
    const answers = requests[1].body.messages.filter(({ role }) => role === "tool");
    expect(answers.map((message) => message.tool_call_id)).toEqual([
      "call_0",
      "call_1",
      "call_2",
      "call_3",
    ]);
    expect(resultsOf(requests[1]).map(({ total }) => total)).toEqual([1, undefined, 3, undefined]);
  });

  it("runs no call from a reply that was cut off, not even an answer", async () => {
    const cut = chatReply({ calls: [["answer", { even: false }]], finish: "length" });
    const { requests, summary } = await play([cut, answer]);
    expect(resultsOf(requests[1])[0].error).toContain("cut off");
    expect(summary.scoring["model/counter"].accuracy).toBe(1);
  });

  it.each([
    ["refused", chatReply({ finish: "content_filter" })],
    [
      "invalid",
      {
        status: 400,
        body: { error: { code: "context_length_exceeded", message: "maximum context length" } },
      },
    ],
    ["error", { status: 400, body: { error: { message: "Something about this request." } } }],
  ])("ends as %s without trying again", async (outcome, reply) => {
    const { requests, rendering, summary } = await play([reply]);
    expect([requests.length, rendering.outcome, summary.complete]).toEqual([
      1,
      outcome,
      outcome !== "error",
    ]);
  });

  it("cuts a result so that a last turn can be paid for, even at a token a byte", async () => {
    const script = (request) => {
      const usage = [JSON.stringify(request.body).length, 100];
      return chatReply({
        calls: [isLastTurn(request) ? ["answer", { even: true }] : ["digits", { rows: 50_000 }]],
        usage,
      });
    };
    const { rendering, calls } = await play(script, {
      settings: { price: { input: 10, cache_write: 10, output: 10 }, max_output_tokens: 100 },
    });
    expect(calls.map((call) => call.tool_result_truncated)).toEqual([true, false]);
    expect(rendering).toMatchObject({ outcome: "forced", cap_hit_reason: "cost" });
    expect(rendering.cost_usd).toBeGreaterThan(0.49);
    expect(rendering.cost_usd).toBeLessThanOrEqual(0.5);
  });

  it("books a reply without usage at its reservation, and marks it", async () => {
    const { requests, summary, calls } = await play([
      chatReply({ calls: [["answer", { even: true }]], usage: null }),
    ]);
    const reservation = (JSON.stringify(requests[0].body).length * 1 + 16_384 * 2) / 1e6;
    expect(summary.total_cost_usd).toBeCloseTo(reservation, 9);
    expect(summary.estimated_cost_usd).toBe(summary.total_cost_usd);
    expect(calls[0]).toMatchObject({ cost_estimated: true, prompt_tokens: null });
  });

  it("flags a server that counts far less input than was sent", async () => {
    const { rendering, summary } = await play([look(5000), answer]);
    expect(rendering.input_cut_suspected).toBe(true);
    expect(summary.warnings[0]).toContain("cutting prompts");
  });

  it("waits as long as Retry-After says, and counts that against neither the clock nor the latency", async () => {
    const times = [];
    const script = () =>
      times.push(performance.now()) === 1
        ? { status: 429, headers: { "retry-after": "2" } }
        : answer;
    const { rendering, summary } = await play(script, { budget: { seconds: 2 } });
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(1990);
    expect(rendering).toMatchObject({ outcome: "answered", turns_used: 1, cap_hit: false });
    expect(summary.failed_call_count).toBe(1);
  });

  it("stops a provider with a bad key within its first wave of calls", async () => {
    const { requests, summary } = await play(
      [{ status: 401, body: { error: { message: "Bad key." } } }],
      {
        limit: 50,
      },
    );
    expect(requests.length).toBeLessThanOrEqual(6);
    expect(summary).toMatchObject({
      complete: false,
      total_cost_usd: 0,
      stopped_providers: { model: expect.stringContaining("401") },
    });
  });

  it.each([
    [3, 3],
    [0, 10],
  ])("with a breaker at %i errors in a row, tries %i of ten attempts", async (threshold, tried) => {
    const settings = { circuit_breaker_threshold: threshold, max_concurrency: 1, max_retries: 1 };
    const { requests, renderings } = await play([{ status: 500 }], { settings, limit: 10 });
    expect([renderings.length, requests.length]).toEqual([tried, tried * 2]);
  });

  it("trips the breaker when every attempt fails after a paid first turn", async () => {
    const script = (request) => (resultsOf(request).length === 0 ? look() : { status: 400 });
    const settings = { circuit_breaker_threshold: 3, max_concurrency: 1 };
    const { renderings, summary } = await play(script, { settings, limit: 10 });
    expect([renderings.length, Object.keys(summary.stopped_providers)]).toEqual([3, ["model"]]);
  });

  it("starts the breaker's count again after an attempt that ends in no error", async () => {
    let calls = 0;
    const settings = { circuit_breaker_threshold: 2, max_concurrency: 1 };
    const { renderings } = await play(() => (calls++ % 2 === 0 ? { status: 400 } : answer), {
      settings,
      limit: 6,
    });
    expect(renderings).toHaveLength(6);
  });

  it("refuses, before any call, a cap that one call could pass", async () => {
    await expect(
      play([answer], { settings: { price: { input: 1, output: 1000 } } }),
    ).rejects.toThrow(/over the cap of \$0.50/);
  });
});
