import { expect, it } from "vitest";
import { opening, trial } from "../../test/support/provider-trial.js";
import { vendorReply } from "../../test/support/vendor-replies.js";
import { workspace } from "../../test/support/workspace.js";
import { priceOf } from "../config/prices.js";
import { costOf, worstCaseCost } from "../config/rates.js";

const config = workspace().config();
const models = {
  openai: "gpt-5.5",
  gemini: "gemini-3.1-pro-preview",
  gemini_vertex: "gemini-3.1-pro-preview",
};

it.each([
  ["openai", { body: { service_tier: "flex" } }],
  ["openai_compatible", { body: { service_tier: "flex" } }],
  ["gemini", { body: { serviceTier: "flex" }, headers: { "x-server-timeout": "900" } }],
  [
    "gemini_vertex",
    { headers: { "x-vertex-ai-llm-shared-request-type": "flex", "x-server-timeout": "900" } },
  ],
])("asks %s for flex", async (type, expected) => {
  const { turn, requests } = await trial(type, [vendorReply(type)], {
    service_tier: "flex",
    timeout_seconds: 900,
  });
  await turn();
  expect(requests[0]).toMatchObject(expected);
});

it("tells OpenAI, and no other server, to use the standard tier", async () => {
  const tierFor = async (settings) =>
    (await trial("openai", [], settings)).provider.request(opening).service_tier;
  expect(await tierFor({ base_url: "https://api.openai.com/v1" })).toBe("default");
  expect(await tierFor({})).toBeUndefined();
});

// 100,000 tokens in and 10,000 out. At standard rates that is $0.80 for GPT-5.5, and $0.32 for Gemini 3.1 Pro.
it.each([
  ["openai", "flex", { body: { service_tier: "flex" } }, 0.4],
  ["openai", "flex", { body: { service_tier: "default" } }, 0.8],
  ["openai", "flex", {}, 0.8],
  ["openai", "flex", { body: { service_tier: "priority" } }, 2],
  ["openai", undefined, { body: { service_tier: "default" } }, 0.8],
  ["openai", undefined, { body: { service_tier: "priority" } }, 2],
  ["gemini", "flex", { headers: { "x-gemini-service-tier": "flex" } }, 0.16],
  ["gemini", "flex", { usage: { serviceTier: "standard" } }, 0.32],
  ["gemini_vertex", "flex", { usage: { trafficType: "ON_DEMAND_FLEX" } }, 0.16],
  ["gemini_vertex", "flex", { usage: { trafficType: "ON_DEMAND" } }, 0.32],
])(
  "books %s, asked for %s and answering %j, at %d dollars",
  async (type, service_tier, served, dollars) => {
    const { body } = vendorReply(type, { input: 100_000, output: 10_000 });
    Object.assign(body, served.body);
    Object.assign(body.usageMetadata ?? {}, served.usage);
    const settings = {
      model: models[type],
      service_tier,
      ...(type === "gemini_vertex" && { region: "global" }),
    };
    const { turn } = await trial(type, [{ body, headers: served.headers }], settings);
    const { rates } = await priceOf(config, type, settings);
    expect(costOf(rates, (await turn()).usage)).toBeCloseTo(dollars, 9);
  },
);

it("reserves for a flex call what it would cost on the standard tier", async () => {
  const { rates } = await priceOf(config, "openai", { model: "gpt-5.5", service_tier: "flex" });
  expect(worstCaseCost(rates, 100_000, 10_000)).toBeCloseTo(0.8, 9);
});
