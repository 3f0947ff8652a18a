import {
  type Attributes,
  type Context,
  context,
  type Span,
  SpanKind,
  SpanStatusCode,
  trace,
} from "@opentelemetry/api";
import { inputTokens } from "../config/rates.js";
import { messageOf } from "../support/errors.js";
import { isObject } from "../support/json.js";
import type { ContestantInfo } from "./contestant.js";
import type { AttemptEnded, Journal, JournalEvent, TurnTaken } from "./journal/events.js";
import type { RunMetadata } from "./run/metadata.js";

const tracer = trace.getTracer("socbench");
const conventionalNames: Record<string, string> = {
  gemini: "gcp.gemini",
  openai_compatible: "openai",
};

/** Does the work of a run inside its span. Until the host registers an OpenTelemetry SDK, spans cost next to nothing. */
export async function inRunSpan<Result>(
  metadata: RunMetadata,
  work: (parent: Context) => Promise<Result>,
): Promise<Result> {
  const name = `socbench.${metadata.track}`;
  const span = tracer.startSpan(`invoke_workflow ${name}`, {
    attributes: {
      "gen_ai.operation.name": "invoke_workflow",
      "gen_ai.workflow.name": name,
      "socbench.run_id": metadata.run_id,
      "socbench.dataset_hash": metadata.dataset_hash,
    },
  });
  try {
    return await work(trace.setSpan(context.active(), span));
  } catch (error) {
    span.setStatus({ code: SpanStatusCode.ERROR, message: messageOf(error) });
    throw error;
  } finally {
    span.end();
  }
}

/**
 * Passes events on, and makes of them a span for each attempt, model call and tool call, by the GenAI conventions.
 * No span holds a prompt, an argument or a result, since those are the user's traffic and logs.
 */
export function tracedJournal(
  journal: Journal,
  contestants: readonly ContestantInfo[],
  parent: Context,
): Journal {
  if (!trace.getSpanContext(parent)?.traceFlags) return journal;
  const open = new Map<string, { span: Span; model: Attributes }>();

  function take(event: JournalEvent): void {
    if (event.type === "attempt_started") {
      const model = modelAttributes(contestants.find(({ id }) => id === event.contestant));
      const attributes = {
        "gen_ai.operation.name": "invoke_agent",
        "gen_ai.agent.name": event.contestant,
        "gen_ai.conversation.id": event.attempt,
        "socbench.case_id": event.case_id,
        ...model,
      };
      open.set(event.attempt, {
        span: tracer.startSpan(`invoke_agent ${event.contestant}`, { attributes }, parent),
        model,
      });
    }
    const attempt = "attempt" in event ? open.get(event.attempt) : undefined;
    if (!attempt) return;
    if (event.type === "turn") traceTurn(event, attempt.model, trace.setSpan(parent, attempt.span));
    if (event.type === "call_failed")
      attempt.span.addEvent("socbench.call_failed", { "error.type": event.kind });
    if (event.type === "attempt_ended") {
      endAttempt(attempt.span, event);
      open.delete(event.attempt);
    }
  }

  return {
    append(event) {
      journal.append(event);
      take(event);
    },
  };
}

function modelAttributes(contestant: ContestantInfo | undefined): Attributes {
  if (!contestant?.model) return {};
  const type = String(
    (isObject(contestant.settings) && contestant.settings.type) || contestant.provider,
  );
  return {
    "gen_ai.provider.name": conventionalNames[type] ?? type,
    "gen_ai.request.model": contestant.model,
  };
}

/** A turn is journalled when it is over, so its spans are laid out backwards from now. */
function traceTurn(
  { model_call: call, calls, latency_ms, cost_usd }: TurnTaken,
  model: Attributes,
  parent: Context,
): void {
  let at = calls.reduce((start, { duration_ms = 0 }) => start - duration_ms, Date.now());
  if (call) {
    const attributes = {
      "gen_ai.operation.name": "chat",
      ...model,
      "gen_ai.response.model": call.model ?? undefined,
      "gen_ai.response.finish_reasons": [call.stop],
      "gen_ai.usage.input_tokens": call.usage ? inputTokens(call.usage) : undefined,
      "gen_ai.usage.output_tokens": call.usage?.output,
      "gen_ai.usage.cache_read.input_tokens": call.usage?.cached_input,
      "gen_ai.usage.cache_creation.input_tokens": call.usage?.cache_write,
      "socbench.cost_usd": cost_usd,
    };
    const options = {
      kind: SpanKind.CLIENT,
      startTime: new Date(at - (latency_ms ?? 0)),
      attributes,
    };
    tracer.startSpan(`chat ${model["gen_ai.request.model"]}`, options, parent).end(new Date(at));
  }
  for (const { name, status, duration_ms = 0 } of calls) {
    // The name of a call that wasn't run is whatever the model wrote.
    const tool = status === "ok" ? name : "(not run)";
    const attributes = {
      "gen_ai.operation.name": "execute_tool",
      "gen_ai.tool.name": tool,
      "gen_ai.tool.type": "function",
    };
    const span = tracer.startSpan(
      `execute_tool ${tool}`,
      { startTime: new Date(at), attributes },
      parent,
    );
    if (status !== "ok")
      span.setAttribute("error.type", status).setStatus({ code: SpanStatusCode.ERROR });
    at += duration_ms;
    span.end(new Date(at));
  }
}

function endAttempt(span: Span, { outcome, cost_usd }: AttemptEnded): void {
  span.setAttributes({ "socbench.outcome": outcome, "socbench.cost_usd": cost_usd ?? undefined });
  if (outcome === "error")
    span.setAttribute("error.type", "provider_error").setStatus({ code: SpanStatusCode.ERROR });
  span.end();
}
