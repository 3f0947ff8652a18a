import { type GenerateContentParameters, GoogleGenAI } from "@google/genai";
import type { JsonObject } from "../../support/json.js";
import type { Connection } from "../connection.js";
import { type Fetch, httpProvider } from "../http/http-provider.js";
import { noKey, withoutEnvironment } from "../http/sdk-environment.js";
import type { Provider } from "../provider.js";
import { readContent } from "./reply.js";
import { contentRequest, thinkingBudget } from "./request.js";

export function connectGemini(connection: Connection): Provider {
  return httpProvider(connection, {
    request: contentRequest,
    thinkingBudget: thinkingBudget(connection),
    post: (request, fetch) => generate(connection, request, fetch),
    read: readContent,
  });
}

function generate({ baseUrl, key }: Connection, request: JsonObject, fetch: Fetch): Promise<unknown> {
  const httpOptions = { baseUrl: baseUrl.replace(/\/v1beta$/, ""), fetch };
  const client = withoutEnvironment(
    () => new GoogleGenAI({ apiKey: key?.value ?? noKey, vertexai: false, httpOptions }),
  );
  // The SDK rewrites tool declarations in place.
  const { config, ...rest } = structuredClone(request) as unknown as GenerateContentParameters;
  return client.models.generateContent({ ...rest, config: { ...config, automaticContinuation: false } });
}
