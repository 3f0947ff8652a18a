import type { Config } from "../config/schema.js";
import { secretRemover } from "../support/secrets.js";
import { referencedVariables } from "./headers-and-query.js";

/** Removes the secrets of this environment from a text, those that the config points to included. */
export function configSecretRemover({ providers }: Config): (text: string) => string {
  const entries = Object.values(providers);
  return secretRemover({
    variables: entries.flatMap((entry) => [entry.api_key_env, ...referencedVariables(entry)]),
    commands: entries.map((entry) => entry.command),
  });
}
