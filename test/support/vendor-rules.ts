import { expect } from "vitest";

const { parse } = JSON;
const mustAlternate = ["anthropic", "openai_compatible"];

/** A request's history as `{ role, words, calls, answers, endsInThought }`, with one turn for each message or item. */
const readers = {
  openai: ({ input }) =>
    input.map((item, at) => ({
      role: item.role === "user" || item.type === "function_call_output" ? "user" : "model",
      words: item.role === "user" ? [item.content] : [],
      calls:
        item.type === "function_call"
          ? [{ id: item.call_id, name: item.name, args: parse(item.arguments) }]
          : [],
      answers: item.type === "function_call_output" ? [item.call_id] : [],
      endsInThought:
        item.type === "reasoning" && !["message", "function_call"].includes(input[at + 1]?.type),
    })),
  anthropic: ({ messages }) =>
    messages.map(({ role, content }) => ({
      role: role === "user" ? "user" : "model",
      words: content.filter((block) => block.type === "text").map((block) => block.text),
      calls: content
        .filter((block) => block.type === "tool_use")
        .map((block) => ({ ...block, args: block.input })),
      answers: content.flatMap((block) => block.tool_use_id ?? []),
      isEmpty: content.length === 0,
      endsInThought: content.at(-1)?.type === "thinking",
    })),
  gemini: ({ contents }) =>
    contents.map(({ role, parts }) => ({
      role,
      words: parts.filter((part) => !part.thoughtSignature).flatMap((part) => part.text ?? []),
      calls: parts.flatMap((part) => part.functionCall ?? []),
      answers: parts
        .filter((part) => part.functionResponse)
        .map((part) => part.functionResponse.id),
      isEmpty: parts.length === 0,
    })),
  openai_compatible: ({ messages }) =>
    messages.slice(1).map(({ role, content, tool_calls, tool_call_id }) => ({
      role: role === "assistant" ? "model" : role,
      words: tool_calls ? [] : [content ?? ""],
      calls: (tool_calls ?? []).map(({ id, function: call }) => ({
        id,
        name: call.name,
        args: parse(call.arguments),
      })),
      answers: role === "tool" ? [tool_call_id] : [],
      isEmpty: tool_calls?.length === 0,
    })),
};

/** Fails on a history for which the vendor, or a strict server of its kind, answers 400. Returns its calls. */
export function expectValidHistory(format, body) {
  const turns = readers[format](body);
  for (const [at, turn] of turns.entries()) {
    expect(turn.isEmpty || turn.endsInThought, `turn ${at} has nothing to say`).toBeFalsy();
    for (const words of turn.words) expect(words).toMatch(/\S/);
    if (mustAlternate.includes(format) && turn.role !== "tool")
      expect(turn.role).not.toBe(turns[at - 1]?.role);
    if (format === "gemini" && turn.answers.length > 0) expect(turn.words).toEqual([]);
  }
  const calls = turns.flatMap((turn) => turn.calls);
  for (const { id, name, args } of calls) {
    if (format !== "gemini" || id !== undefined) expect(id).toMatch(/\S/);
    expect(name).toMatch(/^[\w-]{1,64}$/);
    expect(args?.constructor).toBe(Object);
  }
  const ids = calls.map((call) => call.id);
  expect(turns.flatMap((turn) => turn.answers)).toEqual(ids);
  expect([...new Set(ids.filter(Boolean))]).toEqual(ids.filter(Boolean));
  return calls;
}
