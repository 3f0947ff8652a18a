import { onTestFinished, vi } from "vitest";
import { defaultProviderConfig } from "../../src/config/schema.js";
import { connectProvider } from "../../src/providers/connect.js";
import { standIn } from "./stand-in.js";
import { keyVariable, providerEntry } from "./vendor-replies.js";

export const plantedKey = "sk-planted/0123456789+abcdef";

export const opening = {
  system: "You are an analyst.",
  tools: [
    {
      name: "look_up",
      description: "Looks up a host.",
      parameters: { type: "object", properties: { host: { type: "string" } }, required: ["host"] },
    },
  ],
  messages: [{ role: "user", text: "Assess the alert." }],
};

export function setEnvironment(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

/** A conversation with the server at `url`. Each turn answers every call, and adds a reminder if told to or if there is none. */
export async function conversationWith(format, url, settings = {}) {
  setEnvironment({ [keyVariable]: plantedKey });
  const entry = { ...defaultProviderConfig(), ...providerEntry(format, url, settings) };
  const provider = await connectProvider("trial", entry);
  const messages = [...opening.messages];

  async function turn({ signal, remind, forceTool } = {}) {
    const reply = await provider.send(
      provider.request({ ...opening, messages, forceTool }),
      signal,
    );
    messages.push({ role: "assistant", native: reply.native });
    const answers = reply.calls.map((call) => ({
      call,
      text: `Seen: ${call.arguments}`,
      isError: false,
    }));
    if (answers.length > 0) messages.push({ role: "tool", answers });
    if (remind || answers.length === 0) messages.push({ role: "user", text: "Answer now." });
    return reply;
  }

  const fault = (options) =>
    turn(options).then(
      (reply) => Promise.reject(new Error(`Expected a fault, got ${JSON.stringify(reply)}`)),
      (error) => error,
    );
  return { provider, messages, turn, fault };
}

/** A conversation with a stand-in that follows `script`. */
export async function trial(format, script, settings) {
  const server = await standIn(script);
  return { ...server, ...(await conversationWith(format, server.url, settings)) };
}
