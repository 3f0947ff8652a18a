import Anthropic from "@anthropic-ai/sdk";
import type { Connection } from "../connection.js";
import { type Fetch, httpProvider } from "../http/http-provider.js";
import { noKey, sdkTimeoutMs, withoutEnvironment } from "../http/sdk-environment.js";
import type { Provider } from "../provider.js";
import { readMessage } from "./reply.js";
import { messagesRequest, thinkingBudget } from "./request.js";

export function connectAnthropic(connection: Connection): Provider {
  return httpProvider(connection, {
    request: messagesRequest,
    thinkingBudget: thinkingBudget(connection),
    // `messages.create` would print its own warnings about older models, and refuse a call that may take ten minutes.
    post: (body, fetch) => client(connection, fetch).post("/v1/messages", { body }),
    read: readMessage,
  });
}

function client({ baseUrl, key }: Connection, fetch: Fetch): Anthropic {
  return withoutEnvironment(
    () =>
      new Anthropic({
        baseURL: baseUrl.replace(/\/v1$/, ""),
        apiKey: key?.value ?? noKey,
        fetch,
        maxRetries: 0,
        timeout: sdkTimeoutMs,
        logLevel: "off",
        openTelemetry: false,
      }),
  );
}
