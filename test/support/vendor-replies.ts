/** How each wire format would write a model's turn, and an entry that points at a stand-in for it. */

const stopWords = {
  anthropic: { done: "end_turn", cut_off: "max_tokens", refused: "refusal" },
  gemini: { done: "STOP", cut_off: "MAX_TOKENS", refused: "SAFETY" },
  openai: { cut_off: "max_output_tokens", refused: "content_filter" },
  openai_compatible: { done: "stop", cut_off: "length", refused: "content_filter" },
};

const asText = (args) => (typeof args === "string" ? args : JSON.stringify(args));
const present = (...parts) => parts.filter(Boolean);

const writers = {
  openai: ({ text, calls, signature, stop, input, output }) => ({
    object: "response",
    model: "served",
    status: stop ? "incomplete" : "completed",
    incomplete_details: stop ? { reason: stop } : null,
    output: present(
      signature && { type: "reasoning", id: "rs_1", summary: [], encrypted_content: signature },
      text !== undefined && {
        type: "message",
        role: "assistant",
        content: [{ type: "output_text", text }],
      },
      ...calls.map(({ id, name, args }) => ({
        type: "function_call",
        call_id: id,
        name,
        arguments: asText(args),
      })),
    ),
    usage: { input_tokens: input, output_tokens: output },
  }),
  anthropic: ({ text, calls, signature, stop, input, output }) => ({
    type: "message",
    model: "served",
    stop_reason: stop,
    content: present(
      signature && { type: "thinking", thinking: "Hmm.", signature },
      text !== undefined && { type: "text", text },
      ...calls.map(({ id, name, args }) => ({ type: "tool_use", id, name, input: args })),
    ),
    usage: { input_tokens: input, output_tokens: output },
  }),
  gemini({ text, calls, signature, stop, input, output }) {
    const parts = present(
      text !== undefined && { text },
      ...calls.map((functionCall) => ({ functionCall })),
    );
    if (signature && parts.length > 0) parts.at(-1).thoughtSignature = signature;
    return {
      modelVersion: "served",
      candidates: [{ finishReason: stop, content: { role: "model", parts } }],
      usageMetadata: { promptTokenCount: input, candidatesTokenCount: output },
    };
  },
  openai_compatible({ text, calls, signature, stop, input, output }) {
    const tool_calls = calls.map(({ id, name, args }) => ({
      id,
      type: "function",
      function: { name, arguments: asText(args) },
    }));
    const message = {
      role: "assistant",
      content: text ?? null,
      refusal: null,
      reasoning_content: signature,
    };
    return {
      model: "served",
      choices: [{ index: 0, finish_reason: stop, message: { ...message, tool_calls } }],
      usage: { prompt_tokens: input, completion_tokens: output },
    };
  },
};

export const formats = Object.keys(writers);

/** The format of the replies of each platform that hosts other vendors' models. */
export const platforms = {
  azure_openai: "openai",
  openrouter: "openai_compatible",
  bedrock: "anthropic",
  anthropic_vertex: "anthropic",
  gemini_vertex: "gemini",
};
export const providerTypes = [...formats, ...Object.keys(platforms)];

/** An answer for `standIn`. `calls` are `{ id, name, args }`; `usage`, in the format's own words, replaces the counts. */
export function vendorReply(
  type,
  { calls = [], stop = "done", input = 100, output = 20, usage, ...turn } = {},
) {
  const format = platforms[type] ?? type;
  const body = writers[format]({ ...turn, calls, stop: stopWords[format][stop], input, output });
  if (usage !== undefined) body[format === "gemini" ? "usageMetadata" : "usage"] = usage;
  return { body };
}

export const keyVariable = "STAND_IN_KEY";

const cloudSettings = {
  bedrock: { region: "eu-west-1" },
  anthropic_vertex: { project: "my-project", region: "global" },
  gemini_vertex: { project: "my-project", region: "global" },
};

export function providerEntry(format, url, settings = {}) {
  const base_url = format.startsWith("openai") ? `${url}/v1` : url;
  return {
    type: format,
    model: "some-model",
    base_url,
    api_key_env: keyVariable,
    ...cloudSettings[format],
    ...settings,
  };
}
