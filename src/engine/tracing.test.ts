import { trace } from "@opentelemetry/api";
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
} from "@opentelemetry/sdk-trace-base";
import { expect, it } from "vitest";
import { chatReply, modelAt } from "../../test/support/chat-model.js";
import { standIn } from "../../test/support/stand-in.js";
import { toyTrack } from "../../test/support/toy-track.js";
import { workspace } from "../../test/support/workspace.js";
import { playRun } from "../results/play-run.js";

it("makes a span for the run, the attempt, each model call and each tool call, with no content", async () => {
  const exporter = new InMemorySpanExporter();
  trace.setGlobalTracerProvider(
    new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }),
  );
  const server = await standIn([
    chatReply({
      text: "secret",
      calls: [
        ["digits", {}],
        ["secret", {}],
      ],
    }),
    chatReply({ calls: [["answer", { even: true }]] }),
  ]);
  await playRun(toyTrack(), workspace().config({ providers: { model: modelAt(server) } }), {});

  const spans = exporter.getFinishedSpans();
  const parentOf = (span) =>
    spans.find((other) => other.spanContext().spanId === span.parentSpanContext?.spanId)?.name;
  const agent = "invoke_agent model/counter";
  expect(spans.map((span) => [span.name, parentOf(span)])).toEqual([
    ["chat stand-in", agent],
    ["execute_tool digits", agent],
    ["execute_tool (not run)", agent],
    ["chat stand-in", agent],
    ["execute_tool answer", agent],
    [agent, "invoke_workflow socbench.toy"],
    ["invoke_workflow socbench.toy", undefined],
  ]);
  expect(spans[0].attributes).toMatchObject({
    "gen_ai.operation.name": "chat",
    "gen_ai.provider.name": "openai",
    "gen_ai.request.model": "stand-in",
    "gen_ai.usage.input_tokens": 2000,
    "gen_ai.usage.output_tokens": 50,
  });
  expect(JSON.stringify(spans.map((span) => span.attributes))).not.toContain("secret");
});
