import { beforeEach, describe, expect, it, vi } from "vitest";
import { opening, plantedKey, setEnvironment, trial } from "../../test/support/provider-trial.js";
import { standIn } from "../../test/support/stand-in.js";
import { platforms, vendorReply } from "../../test/support/vendor-replies.js";
import { expectValidHistory } from "../../test/support/vendor-rules.js";
import { defaultProviderConfig } from "../config/schema.js";
import { connectProvider, hasKey } from "./connect.js";

// The real class would look for this machine's credentials, and ask Google for a token.
const googleSignIn = vi.hoisted(() => vi.fn());
vi.mock("google-auth-library", async (original) => ({
  ...(await original()),
  GoogleAuth: class {
    constructor(options) {
      this.getRequestHeaders = () => googleSignIn(options);
    }
  },
}));

const cloudVariables = `AWS_BEARER_TOKEN_BEDROCK AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AWS_REGION
  AWS_DEFAULT_REGION GOOGLE_APPLICATION_CREDENTIALS GOOGLE_OAUTH_ACCESS_TOKEN CLOUDSDK_AUTH_ACCESS_TOKEN
  GOOGLE_CLOUD_PROJECT GOOGLE_CLOUD_LOCATION CLOUD_ML_REGION ANTHROPIC_VERTEX_PROJECT_ID AZURE_OPENAI_ENDPOINT
  ANTHROPIC_BEDROCK_BASE_URL ANTHROPIC_VERTEX_BASE_URL GOOGLE_VERTEX_BASE_URL OPENROUTER_BASE_URL`;

beforeEach(() => {
  googleSignIn.mockReset();
  for (const variable of cloudVariables.split(/\s+/)) vi.stubEnv(variable, "");
  return () => vi.unstubAllEnvs();
});

const entry = (settings) => ({ ...defaultProviderConfig(), model: "some-model", ...settings });
const call = (id) => ({ id, name: "look_up", args: { host: "a" } });
const vertexModels = "projects/my-project/locations/global/publishers";

it.each([
  ["azure_openai", "/openai/v1/responses", "api-key"],
  ["openrouter", "/chat/completions", "authorization"],
  ["bedrock", "/model/some-model/invoke", "authorization"],
  [
    "anthropic_vertex",
    `/v1/${vertexModels}/anthropic/models/some-model:rawPredict`,
    "authorization",
  ],
  [
    "gemini_vertex",
    `/v1beta1/${vertexModels}/google/models/some-model:generateContent`,
    "authorization",
  ],
])("%s holds a conversation at %s", async (type, path, keyHeader) => {
  const { turn, requests } = await trial(type, [
    vendorReply(type, { calls: [call("c1")] }),
    vendorReply(type),
  ]);
  expect(await turn()).toMatchObject({
    calls: [{ name: "look_up" }],
    usage: { fresh_input: 100, output: 20 },
  });
  await turn();
  const { headers, body } = requests[1];
  expect(requests[1].path).toBe(path);
  expect(Object.keys(headers).filter((name) => headers[name].includes(plantedKey))).toEqual([
    keyHeader,
  ]);
  expect(expectValidHistory(platforms[type], body)).toHaveLength(1);
  expect(googleSignIn).not.toHaveBeenCalled();
});

it.each([
  [
    "azure_openai",
    { base_url: "https://a.openai.azure.com/openai/v1/" },
    "https://a.openai.azure.com/openai/v1",
  ],
  ["openrouter", {}, "https://openrouter.ai/api/v1"],
  ["bedrock", { region: "eu-west-1" }, "https://bedrock-runtime.eu-west-1.amazonaws.com"],
  [
    "anthropic_vertex",
    { project: "p", default_credentials: true },
    "https://aiplatform.googleapis.com",
  ],
  ["anthropic_vertex", { project: "p", region: "eu" }, "https://aiplatform.eu.rep.googleapis.com"],
  [
    "gemini_vertex",
    { project: "p", region: "us-east5" },
    "https://us-east5-aiplatform.googleapis.com",
  ],
])(
  "a dry run of %s with %j needs no credentials, and looks for none",
  async (type, settings, endpoint) => {
    const provider = await connectProvider(type, entry(settings), { keyless: true });
    expect(provider.endpoint).toBe(endpoint);
    expect(JSON.stringify(provider.request(opening))).toContain("Assess the alert.");
    expect(googleSignIn).not.toHaveBeenCalled();
  },
);

it.each([
  ["azure_openai", {}, /providers\.azure_openai\.base_url or AZURE_OPENAI_ENDPOINT/],
  ["bedrock", {}, /providers\.bedrock\.region or AWS_REGION/],
  [
    "bedrock",
    { region: "us-east-1" },
    /AWS_ACCESS_KEY_ID.*providers\.bedrock\.default_credentials/,
  ],
  ["gemini_vertex", { project: "p" }, /GOOGLE_APPLICATION_CREDENTIALS.*default_credentials/],
])("%s with %j says what is missing", async (type, settings, message) => {
  await expect(connectProvider(type, entry(settings))).rejects.toThrow(message);
});

it("lets a plugin bring its own format for a platform, but not for a vendor", async () => {
  const own = {
    name: "bedrock",
    keyVariables: [],
    connect: async () => ({ endpoint: "the plugin's" }),
  };
  // A registry of this test's own, since nothing can be taken out of one.
  const { wireFormats: fresh } = await import("./wire-formats.js?copy");
  fresh.add(own);
  expect(fresh.get("bedrock")).toBe(own);
  expect(() => fresh.add({ ...own })).toThrow(/already a provider type/);
  expect(() => fresh.add({ ...own, name: "openai" })).toThrow(/already a provider type/);
});

it("sends Azure the deployment's name, under the path of a dated API version", async () => {
  const settings = { deployment: "soc-prod", query: { "api-version": "2025-04-01-preview" } };
  const { turn, requests } = await trial("azure_openai", [vendorReply("openai")], settings);
  await turn();
  expect(requests).toMatchObject([
    { path: "/openai/responses?api-version=2025-04-01-preview", body: { model: "soc-prod" } },
  ]);
});

it("signs for Bedrock with the access keys in the environment, and keeps them out of errors", async () => {
  const server = await standIn(({ headers }) => ({
    status: 403,
    body: { message: JSON.stringify(headers) },
  }));
  const settings = entry({
    base_url: server.url,
    model: "us.anthropic.claude-haiku-4-5-20251001-v1:0",
  });
  expect(hasKey("bedrock", settings)).toBe(false);
  setEnvironment({
    AWS_REGION: "eu-west-1",
    AWS_ACCESS_KEY_ID: "plantedId",
    AWS_SECRET_ACCESS_KEY: "planted-secret",
    AWS_SESSION_TOKEN: "planted-session",
  });
  expect(hasKey("bedrock", settings)).toBe(true);

  const provider = await connectProvider("bedrock", settings);
  const fault = await provider.send(provider.request(opening)).catch((error) => error);
  const [{ path, headers }] = server.requests;
  expect(decodeURIComponent(path)).toBe(`/model/${settings.model}/invoke`);
  expect(headers.authorization).toMatch(
    /^AWS4-HMAC-SHA256 Credential=plantedId\/\d+\/eu-west-1\/bedrock\//,
  );
  expect(headers["x-amz-security-token"]).toBe("planted-session");
  expect(fault).toMatchObject({
    kind: "fatal",
    message: expect.stringContaining("Credential=[key]"),
  });
  expect(fault.message).not.toContain("planted");
});

describe.each(["anthropic_vertex", "gemini_vertex"])("%s", (type) => {
  const withoutKey = { api_key_env: undefined };

  it("signs in with a credentials file, and keeps its token out of errors", async () => {
    setEnvironment({ GOOGLE_APPLICATION_CREDENTIALS: "dummy.json" });
    googleSignIn.mockResolvedValue(new Headers({ authorization: "Bearer planted-token" }));
    const echo = ({ headers }) => ({ status: 403, body: headers.authorization });
    expect((await (await trial(type, echo, withoutKey)).fault()).message).toBe(
      "HTTP 403: Bearer [key]",
    );
    expect(googleSignIn).toHaveBeenCalledWith(
      expect.objectContaining({ keyFilename: "dummy.json" }),
    );
  });

  it("stops, unbilled, when it can't sign in", async () => {
    googleSignIn.mockRejectedValue(new Error("No credentials"));
    const { fault, requests } = await trial(type, [], { ...withoutKey, default_credentials: true });
    const message = expect.stringContaining("providers.trial.default_credentials");
    expect(await fault()).toMatchObject({ kind: "fatal", mayBeBilled: false, message });
    expect(requests).toEqual([]);
  });

  it("waits for credentials no longer than the timeout", async () => {
    googleSignIn.mockReturnValue(new Promise(() => {}));
    const { fault } = await trial(type, [], {
      ...withoutKey,
      default_credentials: true,
      timeout_seconds: 0.05,
    });
    expect(await fault()).toMatchObject({ kind: "timeout", mayBeBilled: false });
  });
});

describe("openrouter", () => {
  it.each([
    ["anthropic/claude-opus-4.7", "x-----x--x"],
    ["openai/gpt-5.4", "----------"],
  ])("marks the cache for %s as %s", async (model, expected) => {
    const script = [vendorReply("openrouter", { calls: [call("a"), call("b")] })];
    const { turn, requests } = await trial("openrouter", script, { model });
    for (let count = 0; count < 4; count++) await turn();
    const [system, , ...turns] = requests[3].body.messages;
    const marks = [system, ...turns].map(({ content }) => (content?.[0].cache_control ? "x" : "-"));
    expect(marks.join("")).toBe(expected);
  });

  it.each([
    [{ cost: 0.02 }, 0.02],
    [{ cost: 0.02, cost_details: { upstream_inference_cost: 0.02 } }, 0.02],
    [{ cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: 5 } }, 5.25],
    [{ cost: 0, is_byok: true }, undefined],
    [{ cost: -1 }, undefined],
  ])("reads the charge in %j as %j", async (charge, billed_usd) => {
    const prompt_tokens_details = { cached_tokens: 700, cache_write_tokens: 200 };
    const usage = { prompt_tokens: 1000, completion_tokens: 50, prompt_tokens_details, ...charge };
    const { turn } = await trial("openrouter", [vendorReply("openrouter", { usage })]);
    const counts = {
      fresh_input: 100,
      cached_input: 700,
      cache_write: 200,
      output: 50,
      reasoning: null,
    };
    expect((await turn()).usage).toEqual({ ...counts, billed_usd });
  });
});
