import { readVariable } from "../../config/environment.js";
import type { ProviderConfig } from "../../config/schema.js";

/** A cloud's own ways of signing in, besides a key. */
export interface CloudCredentials {
  /** All of these must be set, unless the entry allows the default credentials. */
  variables: readonly string[];
  /** What the default credentials are, in words. */
  defaults: string;
  /** Reads only the entry and the environment. */
  isConfigured(settings: ProviderConfig): boolean;
}

// The default credentials are used only on request: they ask the metadata address, and bill
// whichever account answers.
function cloudCredentials(variables: string[], defaults: string): CloudCredentials {
  const isConfigured = (settings: ProviderConfig): boolean =>
    settings.default_credentials === true || variables.every(readVariable);
  return { variables, defaults, isConfigured };
}

export const awsCredentials = cloudCredentials(
  ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"],
  "an AWS profile, SSO or the machine's role",
);

export const googleCredentials = cloudCredentials(
  ["GOOGLE_APPLICATION_CREDENTIALS"],
  "gcloud's login or the machine's service account",
);
