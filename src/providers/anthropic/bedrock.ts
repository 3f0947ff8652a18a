import { AnthropicBedrock } from "@anthropic-ai/bedrock-sdk";
import { APIConnectionError } from "@anthropic-ai/sdk";
import { awsRegion, readVariable } from "../../config/environment.js";
import { messageOf } from "../../support/errors.js";
import type { Connection } from "../connection.js";
import { type Codec, type Fetch, httpProvider } from "../http/http-provider.js";
import { withoutEnvironment } from "../http/sdk-environment.js";
import { type Provider, ProviderFault } from "../provider.js";
import { clientOptions, messagesCodec } from "./codec.js";

export function connectBedrock(connection: Connection): Provider {
  // Its copies share a cache of temporary credentials.
  const client = bedrockClient(connection);
  const copyWith = (fetch: Fetch): AnthropicBedrock =>
    withoutEnvironment(() => client.withOptions({ fetch }));
  const codec = messagesCodec(connection, copyWith);
  const post: Codec["post"] = (request, fetch) =>
    codec.post(request, fetch).catch((error: unknown) => {
      // This matters only before a request is sent, when it means that no credentials were found.
      if (!(error instanceof APIConnectionError)) throw error;
      const setting = `providers.${connection.name}.default_credentials`;
      const reason = messageOf(error.cause ?? error);
      throw new ProviderFault("fatal", `Can't sign in to AWS (check ${setting}): ${reason}`);
    });
  return httpProvider(connection, { ...codec, post });
}

/**
 * Uses a Bedrock API key, else the access keys in the environment, else the default credentials if
 * allowed.
 */
function bedrockClient(connection: Connection): AnthropicBedrock {
  const { name, baseUrl, key, settings } = connection;
  const options = {
    ...clientOptions(connection, "bedrock-2023-05-31"),
    baseURL: baseUrl,
    awsRegion: awsRegion(name, settings),
    apiKey: key?.value ?? null,
  };
  const accessKeys = {
    awsAccessKey: readVariable("AWS_ACCESS_KEY_ID"),
    awsSecretKey: readVariable("AWS_SECRET_ACCESS_KEY"),
    awsSessionToken: readVariable("AWS_SESSION_TOKEN") || null,
  };
  if (accessKeys.awsAccessKey && accessKeys.awsSecretKey) {
    return withoutEnvironment(() => new AnthropicBedrock({ ...options, ...accessKeys }));
  }
  const skipAuth = key === null && !settings.default_credentials;
  return withoutEnvironment(() => new AnthropicBedrock({ ...options, skipAuth }));
}
