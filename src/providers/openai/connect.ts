import type { Connection } from "../connection.js";
import { type Codec, httpProvider } from "../http/http-provider.js";
import type { Provider } from "../provider.js";
import { withServedTier } from "../service-tier.js";
import { hasDatedApiVersion } from "./account-fields.js";
import { openAIClient } from "./client.js";
import { readResponse } from "./reply.js";
import { responsesRequest } from "./request.js";

export function connectOpenAI(connection: Connection): Provider {
  return httpProvider(connection, responsesCodec(connection));
}

/** Azure serves the same API under its own path, and takes the key in its own header. */
export function connectAzure(connection: Connection): Provider {
  const { baseUrl, key, headers } = connection;
  const resource = baseUrl.replace(/\/openai(\/(v1|deployments|responses)\b.*)?$/, "");
  const client: Connection = {
    ...connection,
    baseUrl: `${resource}/openai${hasDatedApiVersion(connection) ? "" : "/v1"}`,
    key: null,
    headers: key ? { "api-key": key.value, ...headers } : headers,
  };
  return httpProvider({ ...connection, baseUrl: client.baseUrl }, responsesCodec(client));
}

function responsesCodec(connection: Connection): Codec {
  return {
    request: responsesRequest,
    post: (body, fetch) => openAIClient(connection, fetch).responses.create(body),
    read(body, readCall) {
      const reply = readResponse(body, readCall);
      return (
        reply && { ...reply, usage: withServedTier(reply.usage, body.service_tier, connection) }
      );
    },
  };
}
