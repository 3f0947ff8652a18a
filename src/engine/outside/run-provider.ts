import { type Config, defaultProviderConfig, type ProviderConfig } from "../../config/schema.js";
import type { ProviderType } from "../provider-type.js";

const runProviders = new WeakMap<ProviderConfig, ProviderType<unknown>>();

/** The config with one more provider, of the type's name, that no file could describe: one that exists for a single run. */
export function withRunProvider(config: Config, type: ProviderType<unknown>): Config {
  const settings = defaultProviderConfig();
  runProviders.set(settings, type);
  return { ...config, providers: { ...config.providers, [type.name]: settings } };
}

/** A guest plays any track, since it never looks at a view. */
export function runProviderType<View>(settings: ProviderConfig): ProviderType<View> | undefined {
  return runProviders.get(settings) as ProviderType<View> | undefined;
}
