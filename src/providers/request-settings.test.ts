// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is how a config names a variable
import { describe, expect, it } from "vitest";
import { opening, setEnvironment, trial } from "../../test/support/provider-trial.js";
import { formats, providerTypes, vendorReply } from "../../test/support/vendor-replies.js";
import { defaultProviderConfig } from "../config/schema.js";
import { UserError } from "../support/errors.js";
import { connectProvider, hasKey, needsKey } from "./connect.js";
import { requestSettings } from "./request-settings.js";

const token = "planted gateway/token+1";
const entry = (settings) => ({ ...defaultProviderConfig(), ...settings });

async function sent(type, settings) {
  setEnvironment({ GATEWAY_TOKEN: token });
  const { turn, requests } = await trial(type, [vendorReply(type)], settings);
  await turn();
  return requests[0];
}

async function refusal(type, settings) {
  const error = await trial(type, [], settings).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  return error.message;
}

describe.each(providerTypes)("%s", (type) => {
  const settings = {
    headers: { "X-Gateway-Key": "${GATEWAY_TOKEN}", "X-Team": "soc" },
    query: { tenant: 7, code: "${GATEWAY_TOKEN}" },
    extra_body: { labels: { model: "any" } },
  };

  it("sends the entry's headers, query and extra body", async () => {
    const { headers, path, body } = await sent(type, settings);
    expect(headers).toMatchObject({ "x-gateway-key": token, "x-team": "soc" });
    expect(Object.fromEntries(new URLSearchParams(path.split("?")[1]))).toEqual({
      tenant: "7",
      code: token,
    });
    expect(body.labels).toEqual({ model: "any" });
  });

  it("keeps their variables out of requests as shown, of faults and of replies", async () => {
    setEnvironment({ GATEWAY_TOKEN: token });
    const echo = (request, number) =>
      number === 0
        ? { status: 400, body: `${token} at ${request.path}` }
        : vendorReply(type, { text: token });
    const { provider, fault, turn } = await trial(type, echo, settings);
    const shown = [
      provider.endpoint,
      provider.request(opening),
      (await fault()).message,
      await turn(),
    ];
    expect(JSON.stringify(shown)).not.toContain("planted");
    expect(shown[2]).toMatch(/^HTTP 400: \[key\] at .*code=\[key\]/);
  });
});

describe("headers", () => {
  it.each([
    ["${GATEWAY_TOKEN}", token],
    ["Bearer ${GATEWAY_TOKEN}", `Bearer ${token}`],
    ["Bearer $GATEWAY_TOKEN", `Bearer ${token}`],
    ["${env:GATEWAY_TOKEN}", token],
    ["env:GATEWAY_TOKEN", token],
    ["os.environ/GATEWAY_TOKEN", token],
    ["GATEWAY_TOKEN", token],
    [{ env: "GATEWAY_TOKEN" }, token],
  ])("reads %j", async (written, value) => {
    const { headers } = await sent("openai", { headers: { Authorization: written } });
    expect(headers.authorization).toBe(value);
  });

  it.each(formats)(
    "may stand in for the key of %s, and no placeholder goes along",
    async (type) => {
      setEnvironment({
        OPENAI_API_KEY: "",
        ANTHROPIC_API_KEY: "",
        GOOGLE_API_KEY: "",
        GEMINI_API_KEY: "",
      });
      const { headers } = await sent(type, {
        api_key_env: undefined,
        headers: { "api-key": "$GATEWAY_TOKEN" },
      });
      expect(headers["api-key"]).toBe(token);
      expect(Object.values(headers).filter((value) => value.endsWith("none"))).toEqual([]);
    },
  );

  it("count as the entry's key for --providers all, and aren't needed for a dry run", async () => {
    const headers = { "x-api-key": "${NOT_SET_YET}" };
    const settings = entry({
      type: "openai_compatible",
      model: "m",
      base_url: "http://127.0.0.1:8080",
      headers,
    });
    expect([needsKey("mine", settings), hasKey("mine", settings)]).toEqual([true, false]);
    expect(
      (await connectProvider("mine", settings, { keyless: true })).request(opening).model,
    ).toBe("m");
    setEnvironment({ NOT_SET_YET: token });
    expect(hasKey("mine", settings)).toBe(true);
  });

  it.each([
    [
      { headers: { "X-Org": "${NOT_SET_ANYWHERE}" } },
      /providers\.trial\.headers\.X-Org needs NOT_SET_ANYWHERE/,
    ],
    [{ headers: { "X-Org": "${TWO_LINES}" } }, /TWO_LINES holds a line break/],
    [{ headers: { "X-Org": "${ORG:-hunter2}" } }, /a reference that can't be read/],
    [{ headers: { Authorization: "Bearer hunter2" } }, /looks like a credential/],
    [{ query: { key: "hunter2" } }, /query\.key looks like a credential/],
    [{ query: { stream: true } }, /query\.stream can't be set/],
    [{ headers: { "X Org": "a" } }, /not the name of a header/],
    [{ headers: { "Content-Length": 1 } }, /can't be set/],
    [{ headers: { "X-Vertex-AI-LLM-Shared-Request-Type": "priority" } }, /changes the price/],
  ])("refuses %j without showing a secret", async (settings, expected) => {
    setEnvironment({ TWO_LINES: "hunter2\nhunter2" });
    const message = await refusal("openai", settings);
    expect(message).toMatch(expected);
    expect(message).not.toContain("hunter2");
  });
});

describe("extra_body", () => {
  it("adds to an object that socbench also writes", async () => {
    const settings = { max_output_tokens: 900, reasoning_effort: "low" };
    const openai = await sent("openai", {
      ...settings,
      extra_body: { reasoning: { summary: "auto" } },
    });
    expect(openai.body.reasoning).toEqual({ effort: "low", summary: "auto" });
    const gemini = await sent("gemini", {
      ...settings,
      extra_body: { generationConfig: { seed: 1 } },
    });
    expect(gemini.body.generationConfig).toMatchObject({ seed: 1, maxOutputTokens: 900 });
  });

  it.each([
    ["openai_compatible", { max_completion_tokens: 99_999 }, "max_completion_tokens"],
    ["openai_compatible", { n: 8 }, "n"],
    ["openai_compatible", { options: { num_predict: -1 } }, "options.num_predict"],
    ["openai_compatible", { messages: [] }, "messages"],
    ["openai_compatible", { stream: true }, "stream"],
    ["openrouter", { models: ["a/dearer-one"] }, "models"],
    ["openrouter", { plugins: [{ id: "web" }] }, "plugins"],
    ["openai", { model: "a-dearer-one" }, "model"],
    ["openai", { service_tier: "priority" }, "service_tier"],
    ["openai", { tools: [{ type: "web_search" }] }, "tools"],
    ["openai", { store: true }, "store"],
    ["anthropic", { speed: "fast" }, "speed"],
    ["anthropic", { thinking: { budget_tokens: 50_000 } }, "thinking.budget_tokens"],
    ["gemini", { generation_config: { candidate_count: 4 } }, "generation_config.candidate_count"],
    [
      "gemini",
      { generationConfig: { maxOutputTokens: 99_999 } },
      "generationConfig.maxOutputTokens",
    ],
    ["gemini", { generationConfig: null }, "generationConfig"],
    ["gemini", { generation_config: { seed: 1 } }, "generation_config"],
    ["gemini", { user: "${SOME_SECRET}" }, "user"],
  ])("for %s may not hold %j", async (type, extra_body, field) => {
    expect(await refusal(type, { extra_body })).toContain(`providers.trial.extra_body.${field} `);
  });
});

it("records what can change an attempt, with no header's value and no key for an unset setting", () => {
  expect(
    requestSettings(entry({ headers: {}, service_tier: "standard", safety_identifier: "me" })),
  ).toEqual({});
  const recorded = { extra_body: { seed: 1 }, query: { code: "${CODE}" }, service_tier: "flex" };
  const headers = { "X-Team": "soc", "Api-Key": "${KEY}" };
  expect(requestSettings(entry({ ...recorded, headers }))).toEqual({
    ...recorded,
    headers: ["api-key", "x-team"],
  });
});
