import { ServiceTier } from "@google/genai";
import type { Connection } from "../connection.js";
import { type Codec, type Fetch, httpProvider } from "../http/http-provider.js";
import { noKey } from "../http/sdk-environment.js";
import type { Provider } from "../provider.js";
import { contentCodec, flexTimeoutHeader } from "./codec.js";
import { contentRequest } from "./request.js";

const keyHeader = "x-goog-api-key";

export function connectGemini(connection: Connection): Provider {
  const { baseUrl, key, headers, settings } = connection;
  const httpOptions = {
    baseUrl: baseUrl.replace(/\/v1beta$/, ""),
    headers: { ...flexTimeoutHeader(connection), ...headers },
  };
  const codec = contentCodec(connection, async () => ({
    apiKey: key?.value ?? noKey,
    vertexai: false,
    httpOptions,
  }));
  const serviceTier = settings.service_tier === "flex" ? ServiceTier.FLEX : undefined;
  const request: Codec["request"] = (conversation) => {
    const { config, ...rest } = contentRequest(conversation, connection);
    return { ...rest, config: { ...config, serviceTier } };
  };
  const sendsKey = key !== null || keyHeader in headers;
  const post: Codec["post"] = (body, fetch) =>
    codec.post(body, sendsKey ? fetch : withoutKeyHeader(fetch));
  return httpProvider(connection, { ...codec, request, post });
}

/**
 * The SDK always sends a key, and a placeholder would fail a call that another header authorises.
 */
function withoutKeyHeader(fetch: Fetch): Fetch {
  return (url, init) => {
    const headers = new Headers(init?.headers);
    headers.delete(keyHeader);
    return fetch(url, { ...init, headers });
  };
}
