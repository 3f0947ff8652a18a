import { AnthropicVertex } from "@anthropic-ai/vertex-sdk";
import { PassThroughClient } from "google-auth-library";
import { vertexProject, vertexRegion } from "../../config/environment.js";
import { vertexHeaders } from "../cloud/google-auth.js";
import type { Connection } from "../connection.js";
import { type Fetch, httpProvider } from "../http/http-provider.js";
import { withoutEnvironment } from "../http/sdk-environment.js";
import type { Provider } from "../provider.js";
import { clientOptions, messagesCodec } from "./codec.js";

export function connectAnthropicVertex(connection: Connection): Provider {
  const { name, baseUrl, settings } = connection;
  const projectId = vertexProject(name, settings);
  const region = vertexRegion(settings);
  const headers = vertexHeaders(connection, projectId);

  async function client(fetch: Fetch): Promise<AnthropicVertex> {
    const options = clientOptions(connection, "vertex-2023-10-16", await headers());
    const baseURL = `${baseUrl.replace(/\/v1$/, "")}/v1`;
    // Without an authClient, the constructor starts to look for the default credentials.
    const authClient = new PassThroughClient();
    const vertexOptions = { ...options, baseURL, projectId, region, authClient, fetch };
    return withoutEnvironment(() => new AnthropicVertex(vertexOptions));
  }
  return httpProvider(connection, messagesCodec(connection, client));
}
