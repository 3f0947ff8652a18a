import { describe, expect, it } from "vitest";
import { workspace } from "../../test/support/workspace.js";
import { libraryPrice } from "./price-library.js";
import { priceOf, priceSnapshotDate } from "./prices.js";

const space = workspace();
const defaults = space.config();
const withFile = (text) => ({ ...defaults, pricing_path: space.write("prices.yaml", text) });
const loopback = "http://127.0.0.1:8080/v1";

it("prefers the entry's price, and takes a missing rate at its dearest", async () => {
  expect(
    await priceOf(defaults, "anthropic", {
      model: "claude-opus-4-7",
      price: { input: 4, output: 8 },
    }),
  ).toEqual({
    rates: { input: 4, cached_input: 4, cache_write: 5, output: 8, reasoning: 8 },
    source: "config",
    snapshot_date: null,
  });
});

it.each([
  ["openai", "gpt-5.5", 5, 0.5, 30],
  ["openai", "gpt-5.4", 2.5, 0.25, 15],
  ["anthropic", "claude-opus-4-7", 5, 0.5, 25],
  ["anthropic", "claude-sonnet-4-6", 3, 0.3, 15],
  ["gemini", "gemini-3.1-pro-preview", 2, 0.2, 12],
  ["gemini", "gemini-2.5-pro", 1.25, 0.125, 10],
  ["gemini", "gemini-2.5-flash", 0.3, 0.03, 2.5],
])(
  "ships a price for %s %s, which the library bears out",
  async (type, model, input, cached_input, output) => {
    const price = await priceOf(defaults, "any_name", { type, model });
    const rates = { input, cached_input, output, reasoning: output };
    expect(price).toMatchObject({ source: "price_file", snapshot_date: "2026-10-14", rates });
    const { flex: _, ...standard } = JSON.parse(JSON.stringify(libraryPrice(type, model, null)));
    expect(price.rates).toMatchObject(standard);
  },
);

describe("a price file of the user's", () => {
  const older = `
schema_version: 1
snapshot_date: 2026-01-02
currency: USD
providers:
  anthropic:
    claude-opus-4-7: {input: 4, cached_input: 0.4, output: 20, reasoning: 0, notes: discounted}
  gemini:
    gemini-2.5-pro: {input: 1.25, cached_input: 0.125, output: 10, reasoning: null}
  local:
    mine: {input: 0.1, output: 0.2}
    broken: {input: cheap, output: 1}
`;

  it("overrides ours, with neither cache writes nor reasoning for free", async () => {
    const config = withFile(older);
    expect(await priceOf(config, "anthropic", { model: "claude-opus-4-7" })).toEqual({
      rates: { input: 4, cached_input: 0.4, cache_write: 5, output: 20, reasoning: 20 },
      source: "price_file",
      snapshot_date: "2026-01-02",
    });
    expect(priceSnapshotDate(config)).toBe("2026-01-02");
  });

  it("gets our long-context tier where it has the list price", async () => {
    const { rates } = await priceOf(withFile(older), "gemini", { model: "gemini-2.5-pro" });
    expect(rates.long_context).toMatchObject({
      above_input_tokens: 200_000,
      input: 2.5,
      output: 15,
    });
  });

  it("is searched by the entry's name, and falls back on ours", async () => {
    const config = withFile(older);
    expect(
      (await priceOf(config, "local", { type: "openai_compatible", model: "mine" })).rates.output,
    ).toBe(0.2);
    expect((await priceOf(config, "openai", { model: "gpt-5.4" })).snapshot_date).toBe(
      "2026-10-14",
    );
  });

  it("doesn't price a local server as the vendor whose name it took", async () => {
    const settings = { type: "openai_compatible", model: "gemini-2.5-pro", base_url: loopback };
    await expect(priceOf(withFile(older), "gemini", settings)).rejects.toThrow("No price is known");
  });

  it.each([
    [older, /prices\.yaml, at providers\.local\.broken: input/],
    ["currency: EUR\nproviders: {}", /prices\.yaml: currency: .*must be USD/],
    ["", /prices\.yaml: /],
  ])("is refused where it is wrong", async (text, message) => {
    await expect(priceOf(withFile(text), "local", { model: "broken" })).rejects.toThrow(message);
  });
});

describe("the price library", () => {
  it("prices a dated model with its cache writes and its long-context tier", async () => {
    expect(
      await priceOf(defaults, "anthropic", { model: "claude-sonnet-4-5-20250929" }),
    ).toMatchObject({
      source: "price_library",
      rates: {
        ...{ input: 3, cached_input: 0.3, cache_write: 3.75, output: 15 },
        long_context: {
          above_input_tokens: 200_000,
          input: 6,
          cached_input: 0.6,
          cache_write: 7.5,
          output: 22.5,
        },
      },
    });
  });

  it("takes the price in force, not the first one listed", async () => {
    expect((await priceOf(defaults, "openai", { model: "o3" })).rates).toMatchObject({
      input: 2,
      output: 8,
    });
  });

  it("knows a hosted server by its address", () => {
    const price = libraryPrice(
      "openai_compatible",
      "llama-3.3-70b-versatile",
      "https://api.groq.com/openai/v1",
    );
    expect(price).toMatchObject({ input: 0.59, output: 0.79 });
  });

  it.each([
    { type: "openai", model: "gpt-unheard-of" },
    { type: "openai", model: "constructor" },
    { type: "anthropic", model: "claude-opus-4-10" },
    { type: "gemini", model: "gemini-2.5-pro-ultra" },
    { type: "openai", model: "gpt-oss-120b", base_url: loopback },
    { type: "openai_compatible", model: "gpt-5.4", base_url: loopback },
    { type: "openai_compatible", model: "llama-3.3-70b-versatile", base_url: loopback },
  ])("doesn't guess at %j", async (settings) => {
    await expect(priceOf(defaults, "mine", settings)).rejects.toThrow(
      /add "price: .*" to providers\.mine/,
    );
  });
});

describe("a platform", () => {
  it.each([
    [
      { type: "azure_openai", model: "gpt-5.4", base_url: "https://mine.openai.azure.com" },
      2.5,
      15,
    ],
    [{ type: "openrouter", model: "anthropic/claude-opus-4.7" }, 5, 25],
    [{ type: "bedrock", model: "global.anthropic.claude-opus-4-7" }, 5, 25],
    [{ type: "bedrock", model: "us.anthropic.claude-opus-4-7", base_url: loopback }, 5.5, 27.5],
    [{ type: "bedrock", model: "eu.anthropic.claude-haiku-4-5-20251001-v1:0" }, 1.1, 5.5],
    [
      {
        type: "bedrock",
        model: "arn:aws:bedrock:us-east-1:1:inference-profile/us.anthropic.claude-opus-4-7",
      },
      5.5,
      27.5,
    ],
    [{ type: "anthropic_vertex", model: "claude-haiku-4-5@20251001", region: "global" }, 1, 5],
    [{ type: "anthropic_vertex", model: "claude-sonnet-4-6", region: "us-east5" }, 3.3, 16.5],
    [{ type: "gemini_vertex", model: "gemini-3.1-pro-preview", region: "global" }, 2, 12],
  ])("has a price for %j", async (settings, input, output) => {
    expect((await priceOf(defaults, "mine", settings)).rates).toMatchObject({ input, output });
  });

  it.each([
    [{ type: "azure_openai", model: "soc-prod" }, /put it in "deployment"/],
    [{ type: "bedrock", model: "us.anthropic.claude-opus-4-70" }, /No price is known/],
    [{ type: "openrouter", model: "openrouter/auto" }, /No price is known/],
    [{ type: "openrouter", model: "anthropic/claude-opus-4.7:online" }, /No price is known/],
  ])("doesn't guess at %j", async (settings, message) => {
    await expect(priceOf(defaults, "mine", settings)).rejects.toThrow(message);
  });
});

describe("the flex tier", () => {
  const flexRates = async (settings) =>
    (await priceOf(defaults, "mine", { ...settings, service_tier: "flex" })).rates;

  it.each([
    ["openai", "gpt-5.5"],
    ["openai", "gpt-5.4"],
    ["gemini", "gemini-3.1-pro-preview"],
  ])("ships a price for %s %s, which the library bears out", async (type, model) => {
    const { flex, ...standard } = JSON.parse(JSON.stringify(libraryPrice(type, model, null)));
    expect(await flexRates({ type, model })).toMatchObject({ ...flex, standard });
  });

  it("takes the entry's own, and the library's", async () => {
    const price = { input: 4, output: 8, flex: { input: 1, output: 2 } };
    expect(await flexRates({ price })).toMatchObject({ input: 1, standard: { input: 4 } });
    expect(await flexRates({ type: "openai", model: "gpt-5.4-mini" })).toMatchObject({
      input: 0.375,
      output: 2.25,
    });
  });

  it.each([
    { type: "openai", model: "gpt-4.1" },
    { type: "openai", model: "gpt-5.4", price: { input: 1, output: 2 } },
    { type: "gemini_vertex", model: "gemini-3.1-pro-preview", region: "us-east5" },
  ])("doesn't guess at %j", async (settings) => {
    await expect(flexRates(settings)).rejects.toThrow("No flex price is known");
  });
});
