import { expect, it } from "vitest";
import { isSameModel } from "./served-model.js";

it.each([
  ["gpt-5.4", "gpt-5.4"],
  ["gpt-5.4", "gpt-5.4-2026-03-05"],
  ["gpt-4", "gpt-4-0613"],
  ["openai/gpt-5.4:nitro", "openai/gpt-5.4-20260305"],
  ["gemini-2.5-pro", "models/gemini-2.5-pro"],
  ["publishers/google/models/gemini-2.0-flash", "gemini-2.0-flash-001"],
  ["gemini-flash-latest", "gemini-3-flash-preview"],
  ["mistral-large-latest", "mistral-large-2411"],
  ["claude-opus-4-0", "claude-opus-4-20250514"],
  ["claude-3-5-haiku-latest", "claude-3-5-haiku-20241022"],
  ["anthropic/claude-opus-4.7", "anthropic/claude-4.7-opus-20260416"],
  ["us.anthropic.claude-opus-4-5-20251101-v1:0", "claude-opus-4-5-20251101"],
  ["global.anthropic.claude-opus-4-6-v1", "claude-opus-4-6"],
  ["arn:aws:bedrock:us-east-1:1:inference-profile/us.anthropic.claude-opus-4-7", "claude-opus-4-7"],
  ["claude-3-5-sonnet-v2@20241022", "claude-3-5-sonnet-20241022"],
  ["llama3.1", "llama3.1:latest"],
  ["Qwen3-8B", "/models/qwen3-8b.gguf"],
])("takes %s, served as %s, for the same model", (asked, served) => {
  expect(isSameModel(asked, served)).toBe(true);
});

it.each([
  ["gpt-5.4", "gpt-5.4-mini"],
  ["gpt-5.4", "gpt-5.4-mini-2026-03-17"],
  ["gpt-5.4-mini", "gpt-5.4"],
  ["gpt-5", "gpt-5.4"],
  ["gpt-4.5", "gpt-5.4"],
  ["gpt-4o-2024-05-13", "gpt-4o-2024-08-06"],
  ["o1", "o1-preview"],
  ["gemini-2.5-pro", "gemini-2.5-flash"],
  ["gemini-2.5-pro", "gemini-3.1-pro"],
  ["gemini-flash-latest", "gemini-2.5-flash-lite"],
  ["claude-opus-4", "claude-opus-4-1-20250805"],
  ["us.anthropic.claude-opus-4-7", "claude-sonnet-4-7"],
  ["deepseek-v3", "deepseek-v4"],
  ["qwen3:32b", "qwen3:8b"],
])("takes %s, served as %s, for another model", (asked, served) => {
  expect(isSameModel(asked, served)).toBe(false);
});
