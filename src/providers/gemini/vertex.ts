import type { GoogleGenAIOptions } from "@google/genai";
import { PassThroughClient } from "google-auth-library";
import { vertexProject, vertexRegion } from "../../config/environment.js";
import { vertexHeaders } from "../cloud/google-auth.js";
import type { Connection } from "../connection.js";
import { httpProvider } from "../http/http-provider.js";
import type { Provider } from "../provider.js";
import { contentCodec, flexTimeoutHeader } from "./codec.js";

export function connectGeminiVertex(connection: Connection): Provider {
  const { name, baseUrl, settings } = connection;
  const project = vertexProject(name, settings);
  const location = vertexRegion(settings);
  const headers = vertexHeaders(connection, project);
  const tierHeader: Record<string, string> =
    settings.service_tier === "flex" ? { "x-vertex-ai-llm-shared-request-type": "flex" } : {};

  const clientOptions = async (): Promise<GoogleGenAIOptions> => ({
    vertexai: true,
    project,
    location,
    // Without an authClient, the SDK looks for the default credentials.
    googleAuthOptions: { authClient: new PassThroughClient() },
    httpOptions: {
      baseUrl: baseUrl.replace(/\/v1(beta1)?$/, ""),
      headers: { ...tierHeader, ...flexTimeoutHeader(connection), ...(await headers()) },
    },
  });
  return httpProvider(connection, contentCodec(connection, clientOptions));
}
