import {
  type GenerateContentParameters,
  GoogleGenAI,
  type GoogleGenAIOptions,
} from "@google/genai";
import { UserError } from "../../support/errors.js";
import { isObject, type JsonObject } from "../../support/json.js";
import type { Connection } from "../connection.js";
import type { Codec, Fetch } from "../http/http-provider.js";
import { withoutEnvironment } from "../http/sdk-environment.js";
import { objectAt } from "../loose.js";
import { withServedTier } from "../service-tier.js";
import { readContent } from "./reply.js";
import { contentRequest, thinkingBudget } from "./request.js";

/** `generateContent`, which both the Gemini API and Vertex AI serve. */
export function contentCodec(
  connection: Connection,
  clientOptions: () => Promise<GoogleGenAIOptions>,
): Codec {
  checkGenerationConfig(connection);
  return {
    request: contentRequest,
    // A request here is the SDK's parameters, and the SDK builds the body.
    addExtraBody: (request, extraBody) => ({
      ...request,
      config: { ...objectAt(request.config), httpOptions: { extraBody } },
    }),
    thinkingBudget: thinkingBudget(connection),
    async post(request, fetch) {
      return generate(await clientOptions(), request, withQuery(fetch, connection));
    },
    read(body, readCall, headers) {
      const reply = readContent(body, readCall);
      const { trafficType, serviceTier } = objectAt(body.usageMetadata);
      const tier = trafficType ?? serviceTier ?? headers.get("x-gemini-service-tier");
      return reply && { ...reply, usage: withServedTier(reply.usage, tier, connection) };
    },
  };
}

/** The output limit lies in `generationConfig`, which the API also reads under a second name. */
function checkGenerationConfig({ name, settings }: Connection): void {
  const setting = `providers.${name}.extra_body`;
  const { generationConfig = {}, generation_config } = settings.extra_body ?? {};
  if (generation_config !== undefined)
    throw new UserError(`${setting}.generation_config must be spelt generationConfig.`);
  if (!isObject(generationConfig)) {
    throw new UserError(`${setting}.generationConfig must hold keys and values.`);
  }
}

/** A flex call waits in a queue, for as long as this header allows. */
export function flexTimeoutHeader({ settings }: Connection): Record<string, string> {
  const longestSeconds = 1800;
  const seconds = Math.min(Math.ceil(settings.timeout_seconds), longestSeconds);
  return settings.service_tier === "flex" ? { "x-server-timeout": String(seconds) } : {};
}

function generate(
  options: GoogleGenAIOptions,
  request: JsonObject,
  fetch: Fetch,
): Promise<unknown> {
  const httpOptions = { ...options.httpOptions, fetch };
  const client = withoutEnvironment(() => new GoogleGenAI({ ...options, httpOptions }));
  // The SDK rewrites tool declarations in place.
  const { config, ...rest } = structuredClone(request) as unknown as GenerateContentParameters;
  const oneRequestOnly = { ...config, automaticContinuation: false };
  return client.models.generateContent({ ...rest, config: oneRequestOnly });
}

/** The SDK has no option for a query. */
function withQuery(fetch: Fetch, { query }: Connection): Fetch {
  return (address, init) => {
    const url = new URL(String(address));
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
    return fetch(url, init);
  };
}
