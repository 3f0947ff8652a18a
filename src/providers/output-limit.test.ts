import { describe, expect, it } from "vitest";
import { opening, trial } from "../../test/support/provider-trial.js";
import { providerTypes, vendorReply } from "../../test/support/vendor-replies.js";
import { UserError } from "../support/errors.js";

const limitOf = (body) =>
  body.max_output_tokens ?? body.max_tokens ?? body.generationConfig.maxOutputTokens;

it.each(providerTypes)(
  "%s sends a call's own output limit, and never one above the entry's",
  async (format) => {
    const { provider, requests } = await trial(format, [vendorReply(format)], {
      max_output_tokens: 64_000,
    });
    for (const maxOutputTokens of [undefined, 900, provider.leastOutputTokens, 99_000]) {
      await provider.send(provider.request({ ...opening, maxOutputTokens }));
    }
    expect(requests.map(({ body }) => limitOf(body))).toEqual([64_000, 900, 16, 64_000]);
  },
);

describe.each([
  ["anthropic", 1024, (request) => request.thinking.budget_tokens],
  ["openrouter", 1024, (request) => request.reasoning.max_tokens],
  ["gemini", 512, (request) => request.config.thinkingConfig.thinkingBudget],
])("a thinking budget for %s", (format, least, budgetOf) => {
  it("shrinks with the limit, and leaves room for a reply", async () => {
    const { provider } = await trial(format, [], {
      max_output_tokens: 16_000,
      reasoning_effort: "10000",
    });
    const budgetAt = (maxOutputTokens) =>
      budgetOf(provider.request({ ...opening, maxOutputTokens }));
    expect([undefined, 16_000, 14_000, 6000].map(budgetAt)).toEqual([10_000, 10_000, 8000, 3000]);
    expect(provider.leastOutputTokens).toBe(least + 1024);
    for (let limit = provider.leastOutputTokens; limit < 16_000; limit += 97) {
      expect(budgetAt(limit)).toBeGreaterThanOrEqual(least);
      expect(limit - budgetAt(limit)).toBeGreaterThanOrEqual(768);
    }
  });

  it("is refused when it can't fit", async () => {
    const error = await trial(format, [], {
      max_output_tokens: 4096,
      reasoning_effort: "4096",
    }).catch((e) => e);
    expect(error).toBeInstanceOf(UserError);
    expect(error.message).toMatch(
      /providers\.trial\.reasoning_effort.*providers\.trial\.max_output_tokens/,
    );
  });
});

it.each([
  [
    "gemini",
    { model: "gemini-2.5-flash", reasoning_effort: "high", max_output_tokens: 16_000 },
    /24576 tokens/,
  ],
  ["anthropic", { reasoning_effort: "500" }, /no less than 1024/],
])("refuses %s with %j", async (format, settings, message) => {
  await expect(trial(format, [], settings)).rejects.toThrow(message);
});
