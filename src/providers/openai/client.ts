import OpenAI from "openai";
import type { Connection } from "../connection.js";
import type { Fetch } from "../http/http-provider.js";
import { noKey, sdkTimeoutMs, withoutEnvironment } from "../http/sdk-environment.js";

export function openAIClient({ baseUrl, key, headers, query }: Connection, fetch: Fetch): OpenAI {
  return withoutEnvironment(
    () =>
      new OpenAI({
        baseURL: baseUrl,
        apiKey: key?.value ?? noKey,
        defaultHeaders: key ? headers : { authorization: null, ...headers },
        defaultQuery: query,
        fetch,
        maxRetries: 0,
        timeout: sdkTimeoutMs,
        logLevel: "off",
      }),
  );
}
