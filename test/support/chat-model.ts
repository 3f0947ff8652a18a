/** A Chat Completions reply for a stand-in server. `calls` are `[name, arguments]`; arguments that are text go as they are. */
export function chatReply({ calls = [], text = null, finish, usage = [2000, 50] }) {
  const tool_calls = calls.map(([name, args], i) => ({
    id: `call_${i}`,
    type: "function",
    function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
  }));
  const message = { role: "assistant", content: text, ...(calls.length > 0 && { tool_calls }) };
  return {
    body: {
      model: "stand-in",
      choices: [
        { index: 0, message, finish_reason: finish ?? (calls.length > 0 ? "tool_calls" : "stop") },
      ],
      ...(usage && {
        usage: {
          prompt_tokens: usage[0],
          completion_tokens: usage[1],
          total_tokens: usage[0] + usage[1],
        },
      }),
    },
  };
}

export const briefOf = ({ body }) =>
  JSON.parse(body.messages.find(({ role }) => role === "user").content.split("\n")[0]);
export const resultsOf = ({ body }) =>
  body.messages.filter(({ role }) => role === "tool").map(({ content }) => JSON.parse(content));
export const isLastTurn = ({ body }) => /this is your last turn/.test(body.messages.at(-1).content);

/** The settings of a provider that calls a stand-in, and waits hardly at all between tries. */
export function modelAt({ url }, settings = {}) {
  return {
    type: "openai_compatible",
    base_url: `${url}/v1`,
    model: "stand-in",
    price: { input: 1, cache_write: 1, output: 2 },
    retry_base_seconds: 0.001,
    ...settings,
  };
}

/** A scripted detection model: it lists the unit's pairs, and accuses the busiest if that has an odd number of flows. */
export function pairCounter(request) {
  const [pairs = briefOf(request).flows] = resultsOf(request);
  if (!pairs)
    return chatReply({
      calls: [
        ["list_pairs", {}],
        ["host_rollup", { host: briefOf(request).src_ip }],
        ["rarity_stats", {}],
      ],
    });
  if (!pairs.rows) return chatReply({ text: "I have no tools." });
  const busiest = {
    ...pairs.shared,
    ...Object.fromEntries(pairs.columns.map((column, i) => [column, pairs.rows[0][i]])),
  };
  const accusation =
    busiest.flow_count % 2 === 1
      ? { verdict: "malicious", malicious_destinations: [busiest.dst_ip] }
      : { verdict: "benign" };
  return chatReply({
    calls: [["submit_assessment", { ...accusation, confidence: 0.7, rationale: "By parity." }]],
  });
}
