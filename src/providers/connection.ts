import type { ProviderConfig } from "../config/schema.js";

/** A provider's entry, checked and completed from the environment. */
export interface Connection {
  /** The key of the entry under `providers`. */
  name: string;
  model: string;
  /** With no credentials and no closing slash. */
  baseUrl: string;
  key: { variable: string; value: string } | null;
  settings: ProviderConfig;
}
