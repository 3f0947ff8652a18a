import { describe, expect, it } from "vitest";
import { trial } from "../../test/support/provider-trial.js";
import { formats, vendorReply } from "../../test/support/vendor-replies.js";
import { workspace } from "../../test/support/workspace.js";
import { priceOf } from "../config/prices.js";
import { costOf } from "../config/rates.js";

const usageFrom = async (format, turn) =>
  (await (await trial(format, [vendorReply(format, { text: "Hi.", ...turn })])).turn()).usage;

const bills = [
  {
    type: "openai",
    model: "gpt-5.4",
    reported: {
      input_tokens: 10_000,
      input_tokens_details: { cached_tokens: 6000, cache_write_tokens: 1000 },
      output_tokens: 800,
      output_tokens_details: { reasoning_tokens: 500 },
    },
    usage: {
      fresh_input: 3000,
      cached_input: 6000,
      cache_write: 1000,
      output: 800,
      reasoning: 500,
    },
    dollars: 0.0235, // 3000 × 2.5 + 6000 × 0.25 + 1000 × 2.5 + 800 × 15
  },
  {
    type: "anthropic",
    model: "claude-opus-4-7",
    reported: {
      input_tokens: 200,
      cache_read_input_tokens: 6000,
      cache_creation_input_tokens: 2000,
      output_tokens: 800,
      output_tokens_details: { thinking_tokens: 300 },
    },
    usage: { fresh_input: 200, cached_input: 6000, cache_write: 2000, output: 800, reasoning: 300 },
    dollars: 0.0365, // 200 × 5 + 6000 × 0.5 + 2000 × 6.25 + 800 × 25
  },
  {
    type: "gemini",
    model: "gemini-2.5-pro",
    reported: {
      promptTokenCount: 10_000,
      cachedContentTokenCount: 6000,
      toolUsePromptTokenCount: 400,
      candidatesTokenCount: 300,
      thoughtsTokenCount: 500,
    },
    usage: { fresh_input: 4400, cached_input: 6000, cache_write: 0, output: 800, reasoning: 500 },
    dollars: 0.01425, // 4400 × 1.25 + 6000 × 0.125 + 800 × 10
  },
  {
    type: "gemini",
    model: "gemini-2.5-pro",
    reported: {
      promptTokenCount: 210_000,
      cachedContentTokenCount: 200_000,
      candidatesTokenCount: 100,
    },
    usage: {
      fresh_input: 10_000,
      cached_input: 200_000,
      cache_write: 0,
      output: 100,
      reasoning: null,
    },
    dollars: 0.0765, // at the long-context rates: 10000 × 2.5 + 200000 × 0.25 + 100 × 15
  },
  {
    type: "openai_compatible",
    model: "hosted",
    price: { input: 2, cached_input: 0.5, cache_write: 3, output: 10 },
    reported: {
      prompt_tokens: 10_000,
      prompt_tokens_details: { cached_tokens: 6000, cache_write_tokens: 1000 },
      completion_tokens: 300,
      total_tokens: 10_800,
    },
    usage: {
      fresh_input: 3000,
      cached_input: 6000,
      cache_write: 1000,
      output: 800,
      reasoning: 500,
    },
    dollars: 0.02, // 3000 × 2 + 6000 × 0.5 + 1000 × 3 + 800 × 10
  },
];

it.each(bills)(
  "bills $type at $dollars dollars",
  async ({ reported, usage, dollars, ...entry }) => {
    const read = await usageFrom(entry.type, { usage: reported });
    expect(read).toEqual(usage);
    const { rates } = await priceOf(workspace().config(), "entry", entry);
    expect(costOf(rates, read)).toBeCloseTo(dollars, 12);
  },
);

describe.each(formats)("%s", (format) => {
  it("takes missing details for no caching, and for unknown reasoning", async () => {
    const bare = { fresh_input: 100, cached_input: 0, cache_write: 0, output: 20, reasoning: null };
    expect(await usageFrom(format, {})).toEqual(bare);
  });

  it.each([
    ["none", { usage: null }],
    ["an empty object", { usage: {} }],
    ["zeros", { input: 0, output: 0 }],
    ["negative input", { input: -1 }],
    ["negative output", { output: -5 }],
    ["text", { input: "100" }],
    ["a fraction", { output: 0.5 }],
    ["no output count", { output: null }],
    ["no input count", { input: null }],
  ])("has no usage when the server reports %s", async (_, turn) => {
    expect(await usageFrom(format, turn)).toBeNull();
  });
});

it.each([
  ["openai", { input_tokens: 10, input_tokens_details: { cached_tokens: 11 }, output_tokens: 1 }],
  [
    "openai_compatible",
    { prompt_tokens: 10, prompt_tokens_details: { cached_tokens: 11 }, completion_tokens: 1 },
  ],
  [
    "gemini",
    {
      promptTokenCount: 10,
      cachedContentTokenCount: 11,
      toolUsePromptTokenCount: 5,
      candidatesTokenCount: 1,
    },
  ],
  ["anthropic", { input_tokens: 10, cache_read_input_tokens: -1, output_tokens: 1 }],
])("%s has no usage when the cached count can't be true", async (format, usage) => {
  expect(await usageFrom(format, { usage })).toBeNull();
});
