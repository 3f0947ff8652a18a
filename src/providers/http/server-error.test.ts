import { expect, it } from "vitest";
import { retryAfterMs } from "../../support/retry-after.js";
import { cleanReply } from "./redact.js";
import { kindOf, readServerError } from "./server-error.js";

const sort = (status, body) => kindOf(readServerError(status, body, JSON.stringify(body)));
const quota = (quotaId) => ({
  message: "You exceeded your current quota",
  details: [{ violations: [{ quotaId }] }],
});

it.each([
  [
    400,
    {
      code: "context_length_exceeded",
      message: "Your input exceeds the context window of this model.",
    },
  ],
  [400, { message: "prompt is too long: 213462 tokens > 200000 maximum" }],
  [400, { message: "input length and `max_tokens` exceed context limit: 199000 + 2048 > 200000" }],
  [
    400,
    {
      message:
        "The input token count (1196265) exceeds the maximum number of tokens allowed (1048575).",
    },
  ],
  [
    400,
    {
      type: "exceed_context_size_error",
      message: "request (9011 tokens) exceeds the available context size",
    },
  ],
  [
    400,
    {
      message:
        "'max_tokens' is too large: 2000. This model's maximum context length is 4096 tokens",
    },
  ],
  [400, "The number of tokens to keep from the initial prompt is greater than the context length"],
  [422, "Input validation error: `inputs` tokens + `max_new_tokens` must be <= 4096."],
  [500, "the input length exceeds the context length"],
  [400, { message: "Provider returned error", metadata: { raw: "prompt is too long" } }],
])("takes %i %j for a context overflow", (status, error) => {
  expect(sort(status, { error })).toBe("context_overflow");
});

it.each([
  ["fatal", 400, { code: "cyber_policy" }],
  ["refused", 400, { code: "content_policy_violation" }],
  ["fatal", 400, { message: "The provided model identifier is invalid." }],
  ["fatal", 400, { message: "Invalid service_tier argument" }],
  ["refused", 400, { message: "Output blocked by content filtering policy" }],
  [
    "refused",
    403,
    { message: "The model requires moderation. Your input was flagged for violence" },
  ],
  ["malformed", 400, { code: "tool_use_failed", failed_generation: "prompt is too long" }],
  [
    "malformed",
    500,
    {
      message:
        "Failed to parse input at pos 12: <tool_call>{ 9 beacons per day; the content was flagged",
    },
  ],
  ["fatal", 429, { code: "insufficient_quota" }],
  [
    "fatal",
    429,
    { type: "rate_limit_error", details: { error_code: "enforced_spend_limit_reached" } },
  ],
  ["fatal", 429, quota("GenerateRequestsPerDayPerProjectPerModel")],
  ["rate_limit", 429, quota("GenerateRequestsPerMinutePerProjectPerModel")],
  ["rate_limit", 429, { message: "Too many tokens a minute: reduce the length of the messages." }],
  ["rejected", 429, { message: "Request too large for gpt-5.4 on tokens per min (TPM)" }],
  ["fatal", 400, { status: "INVALID_ARGUMENT", details: [{ reason: "API_KEY_INVALID" }] }],
  ["fatal", 400, { message: "Your credit balance is too low to access the Anthropic API." }],
  [
    "fatal",
    400,
    { message: "Unsupported parameter: 'temperature' is not supported with this model." },
  ],
  ["fatal", 500, { message: "tools param requires --jinja flag" }],
  ["rejected", 400, { message: "Invalid value", input: "my prompt is too long" }],
])("sorts as %s: %i %j", (kind, status, error) => {
  expect(sort(status, { error })).toBe(kind);
});

it("reads an error with no wrapper, and one in a list", () => {
  expect(sort(400, { object: "error", message: "maximum context length is 4096" })).toBe(
    "context_overflow",
  );
  expect(sort(429, [{ error: quota("RequestsPerDay") }])).toBe("fatal");
});

it.each([
  [{ "retry-after-ms": "250", "retry-after": "1" }, "", 250],
  [{ "retry-after": "1.5" }, "", 1500],
  [{ "retry-after": "Thu, 01 Jan 1970 00:00:30 GMT" }, "", 20_000],
  [{ "retry-after": "Thu, 01 Jan 1970 00:00:01 GMT" }, "", 0],
  [{ "retry-after": "-5" }, "", null],
  [{}, '{"error": {"details": [{"retryDelay": "37.5s"}]}}', 37_500],
])("reads the wait from %j %s", (headers, body, wait) => {
  expect(retryAfterMs(new Headers(headers), body, 10_000)).toBe(wait);
});

it.each(["none", "1234", "x"])("leaves an answer alone when the key is just %s", (key) => {
  const answer = { text: "Flow 1234 is next; none other." };
  expect(cleanReply(answer, key)).toEqual(answer);
});
