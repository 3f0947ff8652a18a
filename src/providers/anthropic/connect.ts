import Anthropic from "@anthropic-ai/sdk";
import type { Connection } from "../connection.js";
import { type Fetch, httpProvider } from "../http/http-provider.js";
import { noKey, withoutEnvironment } from "../http/sdk-environment.js";
import type { Provider } from "../provider.js";
import { clientOptions, messagesCodec } from "./codec.js";

export function connectAnthropic(connection: Connection): Provider {
  const { baseUrl, key } = connection;
  const client = (fetch: Fetch): Anthropic =>
    withoutEnvironment(
      () =>
        new Anthropic({
          ...clientOptions(connection, "2023-06-01", key ? {} : { authorization: null }),
          baseURL: baseUrl.replace(/\/v1$/, ""),
          apiKey: key?.value ?? noKey,
          fetch,
        }),
    );
  return httpProvider(connection, messagesCodec(connection, client));
}
