import { z } from "zod";
import type { AttemptRecord } from "../../../engine/journal/records.js";
import { chatTool } from "../../../providers/openai-compatible/request.js";
import type { ToolSpec } from "../../../providers/provider.js";
import { UserError } from "../../../support/errors.js";
import { type Line, parseLine } from "../../../support/jsonl.js";
import { sum } from "../../../support/numbers.js";
import { validate } from "../../../support/validate.js";
import { TRACK_VERSION } from "../roles.js";
import type { AnswerKey } from "../truth/answer-key.js";
import { estimateTokens } from "./tokens.js";

export const traceFormatVersion = 1;

export const TRACE_SPLITS = ["train", "validation"] as const;
export type TraceSplit = (typeof TRACE_SPLITS)[number];

const count = z.number().int().min(0);

const toolCallSchema = z.object({
  id: z.string(),
  type: z.literal("function"),
  function: z.object({ name: z.string(), arguments: z.string() }),
});

const messageSchema = z.object({
  role: z.enum(["system", "user", "assistant", "tool"]),
  content: z.string(),
  tool_calls: z.array(toolCallSchema).optional(),
  tool_call_id: z.string().optional(),
});
export type ChatMessage = z.infer<typeof messageSchema>;

/** For people and tools. None of it is for the model. */
const metaSchema = z.object({
  episode_id: z.string(),
  scenario: z.string(),
  is_true_positive: z.boolean(),
  root_cause: z.string().nullable(),
  /** `teacher`, or a contestant of a run. */
  author: z.string(),
  /** Of the grader that found it solved. Left out, it is 1. */
  grader_version: count.min(1).optional(),
  turns: count,
  /** An estimate. */
  tokens: count,
  /** How to make the episode again, or the set that holds it. */
  world: z.union([
    z.object({
      seed: z.string(),
      events: count,
      scenario: z.string(),
      round: count,
      twin: count.max(1),
    }),
    z.object({ set_hash: z.string(), path: z.string() }),
  ]),
});
export type TraceMeta = z.infer<typeof metaSchema>;

const traceSchema = z.object({
  format_version: z.literal(
    traceFormatVersion,
    `this socbench reads traces of version ${traceFormatVersion}`,
  ),
  meta: metaSchema,
  messages: z.array(messageSchema),
  tools: z.array(z.unknown()),
});
export type Trace = z.infer<typeof traceSchema>;

/** A trace on its way to a file. */
export interface TraceLine {
  split: TraceSplit;
  meta: TraceMeta;
  text: string;
}

export function parseTrace(path: string, line: Line): Trace {
  const row = parseLine<unknown>(path, line);
  if (row === null || typeof row !== "object" || !("meta" in row)) {
    throw new UserError(
      `${path}, line ${line.number}, has no meta, so "socbench traces" didn't write it.`,
    );
  }
  return validate(traceSchema, row, `${path}, line ${line.number}`);
}

/** What all of one contestant's traces begin with. */
export interface Preamble {
  system: string;
  tools: unknown[];
  tokens: number;
}

/** The tools are as an `openai_compatible` server is sent them. */
export function preambleOf(system: string, specs: readonly ToolSpec[]): Preamble {
  const tools = specs.map(chatTool);
  return { system, tools, tokens: estimateTokens(system) + estimateTokens(JSON.stringify(tools)) };
}

/** The tokens that a chat template adds around one message or call. */
const templateTokens = 8;

export function traceLineOf(
  record: AttemptRecord,
  preamble: Preamble,
  key: AnswerKey,
  origin: Pick<TraceMeta, "author" | "world">,
): TraceLine {
  const conversation = messagesOf(record);
  const texts = conversation.flatMap(({ content, tool_calls = [] }) => [
    content,
    ...tool_calls.map((call) => `${call.function.name} ${call.function.arguments}`),
  ]);
  const meta: TraceMeta = {
    episode_id: key.episode_id,
    scenario: key.scenario_name,
    is_true_positive: key.hidden_ground_truth.is_true_positive,
    root_cause: key.hidden_ground_truth.root_cause?.category ?? null,
    author: origin.author,
    grader_version: TRACK_VERSION,
    turns: record.turns.length,
    tokens: preamble.tokens + sum(texts.map((text) => estimateTokens(text) + templateTokens)),
    world: origin.world,
  };
  const messages: ChatMessage[] = [{ role: "system", content: preamble.system }, ...conversation];
  const trace: Trace = {
    format_version: traceFormatVersion,
    meta,
    messages,
    tools: preamble.tools,
  };
  const split = key.split === "validation" ? "validation" : "train";
  return { split, meta, text: JSON.stringify(trace) };
}

/** Ends with the call that submits the report, since no model is sent that call's result. */
function messagesOf({ brief, turns }: AttemptRecord): ChatMessage[] {
  const messages: ChatMessage[] = [{ role: "user", content: JSON.stringify(brief) }];
  let callCount = 0;
  for (const turn of turns) {
    const [reminder, last] = [turn.model_call?.reminder, messages.at(-1)];
    if (reminder && last?.role === "user") last.content += `\n\n${reminder}`;
    else if (reminder) messages.push({ role: "user", content: reminder });
    if (turn.text.trim() === "" && turn.calls.length === 0) continue;

    const calls = turn.calls.map((call) => ({ ...call, id: `call_${++callCount}` }));
    const tool_calls = calls.map(({ id, name, args }) => ({
      id,
      type: "function" as const,
      function: { name, arguments: JSON.stringify(args) },
    }));
    messages.push({
      role: "assistant",
      content: turn.text,
      ...(calls.length > 0 && { tool_calls }),
    });
    if (turn === turns.at(-1)) break;
    for (const { id, result } of calls) {
      messages.push({ role: "tool", tool_call_id: id, content: JSON.stringify(result) });
    }
  }
  return messages;
}
