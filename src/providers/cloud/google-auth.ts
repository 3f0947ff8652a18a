import { GoogleAuth } from "google-auth-library";
import { readVariable } from "../../config/environment.js";
import { messageOf } from "../../support/errors.js";
import type { Connection } from "../connection.js";
import { ProviderFault } from "../provider.js";
import { googleCredentials } from "./credentials.js";

const scopes = "https://www.googleapis.com/auth/cloud-platform";

/**
 * Gives the headers that authorise a call to Vertex AI, followed by the entry's own. No credentials
 * are looked for until the first call, so a dry run never does. The library renews a token as it
 * expires.
 */
export function vertexHeaders(
  connection: Connection,
  projectId: string,
): () => Promise<Record<string, string>> {
  const { name, key, headers, settings } = connection;
  if (key) return async () => ({ authorization: `Bearer ${key.value}`, ...headers });
  if (!googleCredentials.isConfigured(settings)) return async () => headers;

  const keyFilename = readVariable("GOOGLE_APPLICATION_CREDENTIALS") || undefined;
  const auth = new GoogleAuth({ scopes, projectId, keyFilename });
  return async () => {
    try {
      return { ...Object.fromEntries(await auth.getRequestHeaders()), ...headers };
    } catch (error) {
      const source = keyFilename
        ? "GOOGLE_APPLICATION_CREDENTIALS"
        : `providers.${name}.default_credentials`;
      const message = `Can't sign in to Google Cloud (check ${source}): ${messageOf(error)}`;
      throw new ProviderFault("fatal", message);
    }
  };
}
