import type { ProviderConfig } from "../config/schema.js";

/** A provider's entry, checked and completed from the environment. */
export interface Connection {
  /** The key of the entry under `providers`. */
  name: string;
  model: string;
  /** With no credentials and no closing slash. */
  baseUrl: string;
  key: { variable: string; value: string } | null;
  /**
   * The entry's own, with their variables filled in. Names are in lower case. Empty in a dry run.
   */
  headers: Record<string, string>;
  query: Record<string, string>;
  /**
   * What the environment gave for the key, the headers and the query. None of it may be shown or
   * stored.
   */
  secrets: string[];
  settings: ProviderConfig;
}
