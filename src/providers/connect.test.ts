import { describe, expect, it, onTestFinished, vi } from "vitest";
import { opening, setEnvironment, trial } from "../../test/support/provider-trial.js";
import { standIn } from "../../test/support/stand-in.js";
import { formats, providerTypes, vendorReply } from "../../test/support/vendor-replies.js";
import { defaultProviderConfig } from "../config/schema.js";
import { UserError } from "../support/errors.js";
import { connectProvider, hasKey } from "./connect.js";

const entry = (settings) => ({
  ...defaultProviderConfig(),
  model: "m",
  base_url: "http://127.0.0.1:8080",
  ...settings,
});

it.each([
  ["openai", "OPENAI_API_KEY", "OPENAI_BASE_URL", "/v1", "/v1/responses", "authorization"],
  ["anthropic", "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "/v1/", "/v1/messages", "authorization"],
  [
    "gemini",
    "GEMINI_API_KEY",
    "GOOGLE_GEMINI_BASE_URL",
    "/v1beta",
    "/v1beta/models/m:generateContent",
    "x-goog-api-key",
  ],
])(
  "%s needs only its usual variables",
  async (name, keyVariable, urlVariable, base, path, header) => {
    const { url, requests } = await standIn([vendorReply(name)]);
    const settings = entry({ base_url: undefined });
    setEnvironment({ GOOGLE_API_KEY: "", [keyVariable]: " ", [urlVariable]: url + base });
    expect(hasKey(name, settings)).toBe(false);
    setEnvironment({ [keyVariable]: "the-key\n" });
    expect(hasKey(name, settings)).toBe(true);

    const provider = await connectProvider(name, settings);
    expect(provider.endpoint).toContain(url);
    await provider.send(provider.request(opening));
    expect(requests).toMatchObject([
      { path, headers: { [header]: expect.stringMatching(/^(Bearer )?the-key$/) } },
    ]);
  },
);

describe("with the environment full of other credentials", () => {
  const credentials = `OPENAI_API_KEY OPENAI_ADMIN_KEY OPENAI_ORG_ID OPENAI_PROJECT_ID ANTHROPIC_API_KEY
    ANTHROPIC_AUTH_TOKEN GOOGLE_API_KEY GEMINI_API_KEY GOOGLE_CLOUD_PROJECT AWS_BEARER_TOKEN_BEDROCK
    AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AZURE_OPENAI_API_KEY OPENROUTER_API_KEY`;
  const ambient = {
    ...Object.fromEntries(credentials.split(/\s+/).map((name) => [name, "ambient"])),
    OPENAI_CUSTOM_HEADERS: "x-extra: ambient",
    ANTHROPIC_CUSTOM_HEADERS: "x-extra: ambient",
    OPENAI_LOG: "debug",
    ANTHROPIC_LOG: "debug",
  };

  it.each(providerTypes)("%s sends none of them, and prints nothing", async (format) => {
    setEnvironment(ambient);
    const spies = ["log", "debug", "info", "warn", "error"].map((level) =>
      vi.spyOn(console, level),
    );
    onTestFinished(() => vi.restoreAllMocks());
    const { turn, requests } = await trial(format, [vendorReply(format)]);
    await turn();
    expect(JSON.stringify(requests)).not.toContain("ambient");
    for (const spy of spies) expect(spy).not.toHaveBeenCalled();
    expect(process.env.OPENAI_LOG).toBe("debug");
  });

  it("a local server gets no key unless api_key_env names one", async () => {
    setEnvironment(ambient);
    const type = "openai_compatible";
    const { turn, requests } = await trial(type, [vendorReply(type)], { api_key_env: undefined });
    await turn();
    expect(requests[0].headers).not.toHaveProperty("authorization");
    expect(hasKey("openai", entry({ type }))).toBe(false);
  });
});

it.each([
  [{ type: "openia" }, /did you mean "openai"/],
  [{ model: undefined }, /set providers\.mine\.model/],
  [{ base_url: null }, /set providers\.mine\.base_url/],
  [
    { base_url: "http://me:hunter2@127.0.0.1:8080/v1" },
    /providers\.mine\.base_url holds credentials/,
  ],
  [
    { base_url: "http://127.0.0.1:8080/v1?key=hunter2" },
    /providers\.mine\.base_url holds credentials/,
  ],
  [{ api_key_env: "NOT_SET_ANYWHERE" }, /set NOT_SET_ANYWHERE in the environment/],
  [
    { api_key_env: "gsk_hunter2hunter2hunter2" },
    /the variable that providers\.mine\.api_key_env names/,
  ],
  [{ region: "us-east-1" }, /providers\.mine\.region has no effect on the type openai_compatible/],
  [{ type: "anthropic", service_tier: "flex" }, /service_tier has no effect on the type anthropic/],
  [{ api_key_env: "TWO_LINES" }, /TWO_LINES holds a line break/],
])("refuses %j without showing a secret", async (settings, message) => {
  setEnvironment({ TWO_LINES: "hunter2\nhunter2" });
  const error = await connectProvider(
    "mine",
    entry({ type: "openai_compatible", ...settings }),
  ).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  expect(error.message).toMatch(message);
  expect(error.message).not.toContain("hunter2");
});

it.each(formats)("%s builds a dry run's requests with no key", async (type) => {
  const provider = await connectProvider(type, entry({ api_key_env: "NOT_SET_ANYWHERE" }), {
    keyless: true,
  });
  expect(JSON.stringify(provider.request(opening))).toContain("Assess the alert.");
});
