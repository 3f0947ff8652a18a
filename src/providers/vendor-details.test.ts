import { describe, expect, it } from "vitest";
import { opening, setEnvironment, trial } from "../../test/support/provider-trial.js";
import { vendorReply } from "../../test/support/vendor-replies.js";

const call = (id) => ({ id, name: "look_up", args: { host: "a" } });
const replyTo = async (format, body) => (await trial(format, [{ body }])).turn();
const requestFor = async (format, settings) =>
  (await trial(format, [], settings)).provider.request(opening);

describe("openai", () => {
  it("stores nothing, and asks only models that reason for their encrypted reasoning", async () => {
    const include = ["reasoning.encrypted_content"];
    expect(await requestFor("openai", { model: "gpt-5.4" })).toMatchObject({
      store: false,
      include,
    });
    expect(await requestFor("openai", { model: "gpt-4.1" })).not.toHaveProperty("include");
  });

  it("keeps one cache key through a conversation", async () => {
    const { turn, requests } = await trial("openai", [
      vendorReply("openai", { calls: [call("c1")] }),
    ]);
    await turn();
    await turn();
    expect(requests[0].body.prompt_cache_key).toMatch(/^\w+$/);
    expect(requests[1].body.prompt_cache_key).toBe(requests[0].body.prompt_cache_key);
  });

  it("names the user by a hash that stays the same, and tells users apart", async () => {
    const identifierAt = async (HOME) => {
      setEnvironment({ HOME });
      return (await requestFor("openai")).safety_identifier;
    };
    const first = await identifierAt("/home/ada");
    expect(first).toMatch(/^[\da-f]{32}$/);
    expect(await identifierAt("/home/ada")).toBe(first);
    expect(await identifierAt("/home/bob")).not.toBe(first);
  });

  it.each([
    ["openai", { safety_identifier: "soc-team" }, "soc-team"],
    ["openai", { safety_identifier: false }, undefined],
    ["azure_openai", { query: { "api-version": "2025-04-01-preview" } }, undefined],
    ["openai_compatible", {}, undefined],
    ["openai_compatible", { safety_identifier: true }, expect.any(String)],
    ["openai_compatible", { base_url: "https://api.openai.com/v1" }, expect.any(String)],
  ])(
    "builds a request for %s with %j that has the safety identifier %j",
    async (format, settings, identifier) => {
      expect((await requestFor(format, settings)).safety_identifier).toEqual(identifier);
    },
  );

  it("reads a refusal part", async () => {
    const output = [{ type: "message", content: [{ type: "refusal", refusal: "I won't." }] }];
    expect(await replyTo("openai", { status: "completed", output })).toMatchObject({
      stop: "refused",
      text: "I won't.",
    });
  });

  it.each([
    ["server_error", "transient"],
    ["rate_limit_exceeded", "rate_limit"],
    ["cyber_policy", "fatal"],
    ["bio_policy", "refused"],
  ])("takes a response that failed with %s for a fault", async (code, kind) => {
    const { fault } = await trial("openai", [
      { body: { status: "failed", output: [], error: { code, message: "No" } } },
    ]);
    expect(await fault()).toMatchObject({ kind, mayBeBilled: true });
  });

  it("sends back no reference to reasoning that the server didn't keep", async () => {
    const asked = { type: "function_call", call_id: "c1", name: "look_up", arguments: "{}" };
    const output = [
      { type: "reasoning", id: "rs_1", summary: [] },
      { ...asked, id: "fc_1" },
    ];
    expect((await replyTo("openai", { output })).native).toEqual([asked]);
  });
});

describe("anthropic", () => {
  it("marks the system prompt and the two newest user turns for caching", async () => {
    const { turn, requests } = await trial("anthropic", [
      vendorReply("anthropic", { calls: [call("a"), call("b")] }),
    ]);
    for (let count = 0; count < 4; count++) await turn();
    const { system, messages } = requests[3].body;
    expect(system[0].cache_control).toEqual({ type: "ephemeral" });
    const marks = messages.map(({ content }) =>
      content.map((block) => (block.cache_control ? "x" : "-")).join(""),
    );
    expect(marks).toEqual(["-", "--", "--", "--", "-x", "--", "-x"]);
  });

  it.each([
    ["pause_turn", "paused"],
    ["model_context_window_exceeded", "cut_off"],
    ["schema_enforcement_failed", "malformed"],
  ])("reads %s", async (stop_reason, stop) => {
    expect((await replyTo("anthropic", { content: [], stop_reason })).stop).toBe(stop);
  });

  it.each([
    ["anthropic", "2023-06-01"],
    ["bedrock", "bedrock-2023-05-31"],
    ["anthropic_vertex", "vertex-2023-10-16"],
  ])(
    "sends a temperature to %s under the API version that takes it",
    async (type, earlierVersion) => {
      const sentWith = async (settings) => {
        const { turn, requests } = await trial(type, [vendorReply(type)], settings);
        await turn();
        const [{ headers, body }] = requests;
        return [headers["anthropic-version"] ?? body.anthropic_version, body.temperature];
      };
      expect(await sentWith({})).toEqual(["2026-10-21", undefined]);
      expect(await sentWith({ temperature: 0 })).toEqual([earlierVersion, 0]);
      expect(await sentWith({ extra_body: { top_k: 5 } })).toEqual([earlierVersion, undefined]);
    },
  );

  it("stops, and names the setting, when a model takes no temperature at all", async () => {
    const body = { error: { message: "`temperature` is deprecated for this model." } };
    const { fault } = await trial("anthropic", [{ status: 400, body }], { temperature: 0 });
    const message = expect.stringContaining("remove providers.trial.temperature");
    expect(await fault()).toMatchObject({ kind: "fatal", message });
  });

  it("takes a number as a thinking budget", async () => {
    const { thinking } = await requestFor("anthropic", { reasoning_effort: "1024" });
    expect(thinking).toEqual({ type: "enabled", budget_tokens: 1024 });
  });
});

describe("gemini", () => {
  it.each([
    [{ promptFeedback: { blockReason: "OTHER" } }, "refused"],
    [{ candidates: [{ finishReason: "PROHIBITED_CONTENT" }] }, "refused"],
    [{ candidates: [{ finishReason: "RECITATION", content: {} }] }, "refused"],
    [{ candidates: [{ finishReason: "MALFORMED_FUNCTION_CALL" }] }, "malformed"],
    [{ candidates: [{ finishReason: "CONTINUATION", continuationToken: "more" }] }, "cut_off"],
    [{}, "done"],
  ])("reads %j, in one request", async (body, stop) => {
    const { turn, requests } = await trial("gemini", [
      { body: { ...body, usageMetadata: { promptTokenCount: 9 } } },
    ]);
    expect(await turn()).toMatchObject({
      stop,
      text: "",
      calls: [],
      usage: { fresh_input: 9, output: 0 },
    });
    expect(requests).toHaveLength(1);
  });

  it("doesn't take thoughts for words", async () => {
    const parts = [{ thought: true, text: "Hmm." }, { text: "Benign." }];
    expect(await replyTo("gemini", { candidates: [{ content: { parts } }] })).toMatchObject({
      text: "Benign.",
      native: parts,
    });
  });

  it("turns an effort into a budget for Gemini 2.5", async () => {
    const { config } = await requestFor("gemini", {
      model: "gemini-2.5-pro",
      reasoning_effort: "medium",
      max_output_tokens: 16_000,
    });
    expect(config.thinkingConfig).toEqual({ thinkingBudget: 8192 });
  });
});

describe("openai_compatible", () => {
  const replyWith = (message) =>
    replyTo("openai_compatible", { choices: [{ message, finish_reason: "stop" }] });

  it("states length limits in words, since llama.cpp fails on long ones", async () => {
    const { provider } = await trial("openai_compatible", []);
    const notes = {
      type: "array",
      description: "Notes",
      maxItems: 50,
      items: { type: "string", maxLength: 8000 },
    };
    const tools = [
      {
        name: "note",
        description: "",
        parameters: { properties: { notes, maxItems: { type: "number" } } },
      },
    ];
    expect(provider.request({ ...opening, tools }).tools[0].function.parameters.properties).toEqual(
      {
        notes: {
          type: "array",
          description: "Notes (at most 50 items)",
          items: { type: "string", description: "(at most 8000 characters)" },
        },
        maxItems: { type: "number" },
      },
    );
  });

  it("reads a refusal", async () => {
    expect(await replyWith({ content: null, refusal: "No." })).toMatchObject({
      stop: "refused",
      text: "No.",
    });
  });

  it("reads content in parts, and arguments that came as an object", async () => {
    const tool_calls = [{ function: { name: "look_up", arguments: { host: "a" } } }];
    const reply = await replyWith({ content: [{ type: "text", text: "Hi." }], tool_calls });
    expect(reply).toMatchObject({
      text: "Hi.",
      calls: [{ id: "call00001", arguments: '{"host":"a"}' }],
    });
  });

  it("takes an error halfway through a choice for a fault, not for the model's answer", async () => {
    const choices = [
      {
        message: { content: "The" },
        finish_reason: "error",
        error: { code: 502, message: "Lost" },
      },
    ];
    const { fault } = await trial("openai_compatible", [{ body: { choices } }]);
    expect(await fault()).toMatchObject({ kind: "transient", mayBeBilled: true });
  });
});
