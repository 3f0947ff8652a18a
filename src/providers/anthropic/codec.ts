import type { BaseAnthropic, ClientOptions } from "@anthropic-ai/sdk/client";
import type { Connection } from "../connection.js";
import type { Codec, Fetch } from "../http/http-provider.js";
import { sdkTimeoutMs } from "../http/sdk-environment.js";
import { readMessage } from "./reply.js";
import { messagesRequest, thinkingBudget } from "./request.js";

type Client = Pick<BaseAnthropic, "post">;
type SharedOptions = Pick<
  ClientOptions,
  "defaultHeaders" | "defaultQuery" | "maxRetries" | "timeout" | "logLevel" | "openTelemetry"
>;

/**
 * The Messages API, which Anthropic, Bedrock and Vertex AI each serve through a client of their
 * own.
 */
export function messagesCodec(
  connection: Connection,
  client: (fetch: Fetch) => Client | Promise<Client>,
): Codec {
  return {
    request: messagesRequest,
    thinkingBudget: thinkingBudget(connection),
    // `messages.create` would print warnings about older models, and refuse a call that may take
    // ten minutes.
    post: async (body, fetch) => (await client(fetch)).post("/v1/messages", { body }),
    read: readMessage,
  };
}

/**
 * The SDK's API version rejects sampling parameters, so an entry that sets one is sent under
 * `earlierVersion`, the platform's name for the version that still takes them. A null header is
 * left out.
 */
export function clientOptions(
  { headers, query, settings }: Connection,
  earlierVersion: string,
  authHeaders: Record<string, string | null> = {},
): SharedOptions {
  const { temperature, extra_body: extra = {} } = settings;
  const setsSampling = temperature !== null || "top_p" in extra || "top_k" in extra;
  const version = setsSampling ? { "anthropic-version": earlierVersion } : {};
  return {
    defaultHeaders: { ...version, ...authHeaders, ...headers },
    defaultQuery: query,
    maxRetries: 0,
    timeout: sdkTimeoutMs,
    logLevel: "off",
    openTelemetry: false,
  };
}
