import { awsRegion, vertexRegion } from "../config/environment.js";
import type { ProviderConfig } from "../config/schema.js";
import { Registry } from "../support/registry.js";
import { awsCredentials, type CloudCredentials, googleCredentials } from "./cloud/credentials.js";
import type { Connection } from "./connection.js";
import type { Provider } from "./provider.js";

/** The keys of an entry that only some wire formats act on. */
export const typeSpecificSettings = [
  "deployment",
  "region",
  "project",
  "default_credentials",
  "service_tier",
  "safety_identifier",
] as const;

export interface WireFormat {
  readonly name: string;
  /**
   * Where the key is looked for when the entry has no `api_key_env`. With none, a key is optional.
   */
  readonly keyVariables: readonly string[];
  /** Credentials that may stand in for the key. */
  readonly cloudCredentials?: CloudCredentials;
  /**
   * The vendor's address, and the variable by which its SDK's users change it. Without one,
   * `base_url` is required.
   */
  readonly vendor?: {
    url?: string | ((name: string, settings: ProviderConfig) => string);
    urlVariable: string;
  };
  /** An entry that sets any other of these is refused, so that no setting is ignored in silence. */
  readonly settings?: readonly (typeof typeSpecificSettings)[number][];
  connect(connection: Connection): Promise<Provider>;
}

const vendorFormats: WireFormat[] = [
  {
    name: "openai",
    keyVariables: ["OPENAI_API_KEY"],
    vendor: { url: "https://api.openai.com/v1", urlVariable: "OPENAI_BASE_URL" },
    settings: ["service_tier", "safety_identifier"],
    connect: async (connection) => (await import("./openai/connect.js")).connectOpenAI(connection),
  },
  {
    name: "anthropic",
    keyVariables: ["ANTHROPIC_API_KEY"],
    vendor: { url: "https://api.anthropic.com", urlVariable: "ANTHROPIC_BASE_URL" },
    connect: async (connection) =>
      (await import("./anthropic/connect.js")).connectAnthropic(connection),
  },
  {
    name: "gemini",
    keyVariables: ["GOOGLE_API_KEY", "GEMINI_API_KEY"],
    vendor: {
      url: "https://generativelanguage.googleapis.com",
      urlVariable: "GOOGLE_GEMINI_BASE_URL",
    },
    settings: ["service_tier"],
    connect: async (connection) => (await import("./gemini/connect.js")).connectGemini(connection),
  },
  {
    name: "openai_compatible",
    keyVariables: [],
    settings: ["service_tier", "safety_identifier"],
    connect: async (connection) =>
      (await import("./openai-compatible/connect.js")).connectCompatible(connection),
  },
];

const googleTokenVariables = ["GOOGLE_OAUTH_ACCESS_TOKEN", "CLOUDSDK_AUTH_ACCESS_TOKEN"];

function bedrockUrl(name: string, settings: ProviderConfig): string {
  return `https://bedrock-runtime.${awsRegion(name, settings)}.amazonaws.com`;
}

function vertexUrl(_name: string, settings: ProviderConfig): string {
  const region = vertexRegion(settings);
  if (region === "global") return "https://aiplatform.googleapis.com";
  const isMultiRegion = region === "us" || region === "eu";
  return isMultiRegion
    ? `https://aiplatform.${region}.rep.googleapis.com`
    : `https://${region}-aiplatform.googleapis.com`;
}

const platformFormats: WireFormat[] = [
  {
    name: "azure_openai",
    keyVariables: ["AZURE_OPENAI_API_KEY"],
    vendor: { urlVariable: "AZURE_OPENAI_ENDPOINT" },
    settings: ["deployment", "service_tier", "safety_identifier"],
    connect: async (connection) => (await import("./openai/connect.js")).connectAzure(connection),
  },
  {
    name: "openrouter",
    keyVariables: ["OPENROUTER_API_KEY"],
    vendor: { url: "https://openrouter.ai/api/v1", urlVariable: "OPENROUTER_BASE_URL" },
    settings: ["service_tier", "safety_identifier"],
    connect: async (connection) =>
      (await import("./openai-compatible/connect.js")).connectOpenRouter(connection),
  },
  {
    name: "bedrock",
    keyVariables: ["AWS_BEARER_TOKEN_BEDROCK"],
    cloudCredentials: awsCredentials,
    vendor: { url: bedrockUrl, urlVariable: "ANTHROPIC_BEDROCK_BASE_URL" },
    settings: ["region", "default_credentials"],
    connect: async (connection) =>
      (await import("./anthropic/bedrock.js")).connectBedrock(connection),
  },
  {
    name: "anthropic_vertex",
    keyVariables: googleTokenVariables,
    cloudCredentials: googleCredentials,
    vendor: { url: vertexUrl, urlVariable: "ANTHROPIC_VERTEX_BASE_URL" },
    settings: ["region", "project", "default_credentials"],
    connect: async (connection) =>
      (await import("./anthropic/vertex.js")).connectAnthropicVertex(connection),
  },
  {
    name: "gemini_vertex",
    keyVariables: googleTokenVariables,
    cloudCredentials: googleCredentials,
    vendor: { url: vertexUrl, urlVariable: "GOOGLE_VERTEX_BASE_URL" },
    settings: ["region", "project", "default_credentials", "service_tier"],
    connect: async (connection) =>
      (await import("./gemini/vertex.js")).connectGeminiVertex(connection),
  },
];

// A plugin may bring its own format for a platform, under the same name.
export const wireFormats = new Registry<WireFormat>(
  "provider type",
  vendorFormats,
  platformFormats,
);
