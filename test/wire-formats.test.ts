import { LLMock } from "@copilotkit/aimock";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { plantedKey } from "./support/provider-trial.js";
import { formats, keyVariable, providerEntry } from "./support/vendor-replies.js";
import { workspace } from "./support/workspace.js";

const mock = new LLMock({ host: "127.0.0.1", port: 0 });
const space = workspace();
const usages = {
  openai: { input_tokens: 4000, output_tokens: 50 },
  anthropic: { input_tokens: 4000, output_tokens: 50 },
  gemini: { promptTokenCount: 4000, candidatesTokenCount: 50 },
  openai_compatible: { prompt_tokens: 4000, completion_tokens: 50 },
};
const call = (name, args) => ({ name, arguments: JSON.stringify(args) });

/** Talks, calls two tools at once (one of them wrongly), and answers once it has seen both results. */
function analyst({ model, messages }) {
  const results = messages.filter((message) => message.role === "tool");
  if (!messages.some((message) => message.role === "assistant"))
    return { content: "Let me see.", usage: usages[model] };
  const toolCalls =
    results.length === 2
      ? [
          call("submit_assessment", {
            verdict: "benign",
            confidence: 0.5,
            rationale: `Seen by ${model}.`,
          }),
        ]
      : [call("list_pairs", {}), call("get_flows", { flow_ids: "all" })];
  return { toolCalls, usage: usages[model] };
}

let run = null;
beforeAll(async () => {
  await mock.on({ toolName: "submit_assessment" }, analyst).start();
  mock.nextRequestError(500);
  const settings = { price: { input: 1, output: 10 }, retry_base_seconds: 0 };
  const entries = formats.map((format) => [
    format,
    providerEntry(format, mock.url, { ...settings, model: format }),
  ]);
  space.write(
    "config/benchmark_config.yaml",
    JSON.stringify({ providers: Object.fromEntries(entries) }),
  );
  const flags = ["--providers", formats.join(), "--personas", "soc_analyst", "--limit", "2"];
  run = await space.socbench(["run", ...flags], { [keyVariable]: plantedKey });
});
afterAll(() => mock.stop());

it("completes a run in every wire format, through a fault, and books what the server counted", () => {
  expect(run.code, run.stderr).toBe(0);
  // Each of 24 calls: 4,000 tokens at $1 a million, and 50 at $10.
  expect(run.json()).toMatchObject({
    complete: true,
    rendering_count: 8,
    total_cost_usd: expect.closeTo(0.108, 9),
  });
  expect(mock.getRequests()).toHaveLength(25);
});

describe.each(formats)("%s", (format) => {
  const rows = (file) =>
    space.readJsonl(run.json().run_dir, file).filter((row) => row.provider === format);

  it("gets from a reminder, through parallel calls, to an answer", () => {
    const attempt = {
      outcome: "answered",
      turns_used: 3,
      tool_calls_used: 2,
      cost_usd: expect.closeTo(0.0135, 9),
    };
    expect(rows("renderings.jsonl")).toMatchObject([attempt, attempt]);
    expect(rows("eval_units_summary.jsonl")[0]).toMatchObject({
      verdict: "benign",
      rationale: `Seen by ${format}.`,
    });
  });
});
