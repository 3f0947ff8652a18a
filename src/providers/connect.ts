import type { ProviderConfig } from "../config/schema.js";
import { UserError } from "../support/errors.js";
import type { Connection } from "./connection.js";
import type { Provider } from "./provider.js";
import { type WireFormat, wireFormats } from "./wire-formats.js";

/** Whether the environment holds a key for this entry. False for one that takes no key. */
export function hasKey(name: string, settings: ProviderConfig): boolean {
  const type = settings.type ?? name;
  return wireFormats.has(type) && keyVariables(wireFormats.get(type), settings).some(readVariable);
}

/** Makes no request. `keyless` is for dry runs, which build requests but never send them. */
export async function connectProvider(
  name: string,
  settings: ProviderConfig,
  options: { keyless?: boolean } = {},
): Promise<Provider> {
  const format = wireFormats.get(settings.type ?? name);
  const { model } = settings;
  if (model === undefined) throw new UserError(`Provider "${name}" has no model: set providers.${name}.model.`);
  const baseUrl = baseUrlOf(name, format, settings);
  const key = options.keyless ? null : keyOf(name, format, settings);
  return format.connect({ name, model, baseUrl, key, settings });
}

function readVariable(variable: string): string {
  return process.env[variable]?.trim() ?? "";
}

function keyVariables(format: WireFormat, settings: ProviderConfig): readonly string[] {
  return settings.api_key_env === undefined ? format.keyVariables : [settings.api_key_env];
}

function keyOf(name: string, format: WireFormat, settings: ProviderConfig): Connection["key"] {
  const variables = keyVariables(format, settings);
  if (variables.length === 0) return null;
  const variable = variables.find(readVariable);
  if (variable === undefined) {
    // Some keys are valid variable names, so one pasted into api_key_env gets past the schema.
    const names = variables.every((each) => each.length < 20 || each === each.toUpperCase())
      ? variables.join(" or ")
      : `the variable that providers.${name}.api_key_env names`;
    throw new UserError(`Provider "${name}" has no key: set ${names} in the environment.`);
  }
  const value = readVariable(variable);
  if (/[^\x20-\x7e]/.test(value)) {
    throw new UserError(`${variable} holds a line break or another character that no key has: set it again.`);
  }
  return { variable, value };
}

function baseUrlOf(name: string, { vendor }: WireFormat, settings: ProviderConfig): string {
  const setting = `providers.${name}.base_url`;
  const written = settings.base_url ?? (vendor && (readVariable(vendor.urlVariable) || vendor.url));
  if (written === undefined) {
    throw new UserError(`Provider "${name}" has no address: set ${setting}, such as http://127.0.0.1:8080/v1.`);
  }
  const source = settings.base_url ? setting : vendor?.urlVariable;
  if (!/^https?:\/\//i.test(written) || !URL.canParse(written)) {
    throw new UserError(`${source} is not an address: give one that starts with http:// or https://.`);
  }
  const url = new URL(written);
  if (url.username || url.password || url.search || url.hash) {
    throw new UserError(
      `${source} holds credentials or a query, which would be written to the run's files: remove them, and name the key's environment variable in providers.${name}.api_key_env.`,
    );
  }
  return url.origin + url.pathname.replace(/\/+$/, "");
}

export function needsKey(name: string, settings: ProviderConfig): boolean {
  const type = settings.type ?? name;
  return wireFormats.has(type) && (settings.api_key_env !== undefined || wireFormats.get(type).keyVariables.length > 0);
}
