import type { Connection } from "../connection.js";
import { type Codec, httpProvider } from "../http/http-provider.js";
import { openAIClient } from "../openai/client.js";
import type { Provider } from "../provider.js";
import { withServedTier } from "../service-tier.js";
import { openRouterRequest, thinkingBudget, withBilledCost } from "./openrouter.js";
import { readCompletion } from "./reply.js";
import { chatRequest } from "./request.js";

export function connectCompatible(connection: Connection): Provider {
  const isOpenRouter = /(^|\.)openrouter\.ai$/.test(new URL(connection.baseUrl).hostname);
  if (isOpenRouter) return connectOpenRouter(connection);
  return httpProvider(connection, chatCodec(connection));
}

export function connectOpenRouter(connection: Connection): Provider {
  const codec = chatCodec(connection);
  return httpProvider(connection, {
    ...codec,
    request: openRouterRequest,
    thinkingBudget: thinkingBudget(connection),
    read(body, readCall, headers) {
      const reply = codec.read(body, readCall, headers);
      return reply && { ...reply, usage: withBilledCost(reply.usage, body) };
    },
  });
}

function chatCodec(connection: Connection): Codec {
  return {
    request: chatRequest,
    post: (body, fetch) => openAIClient(connection, fetch).post("/chat/completions", { body }),
    read(body, readCall) {
      const reply = readCompletion(body, readCall);
      return (
        reply && { ...reply, usage: withServedTier(reply.usage, body.service_tier, connection) }
      );
    },
  };
}
