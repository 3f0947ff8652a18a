/**
 * Builds an SDK client that sees no environment. The SDKs would otherwise pick up other keys, extra
 * headers, cloud projects and log levels from it, and send them to whichever server the entry
 * names.
 */
export function withoutEnvironment<Client>(build: () => Client): Client {
  const environment = process.env;
  process.env = {};
  try {
    return build();
  } finally {
    process.env = environment;
  }
}

/** Keeps an SDK from looking for credentials when the entry has no key. */
export const noKey = "none";

/** Longer than any timeout_seconds, so that ours always fires first. */
export const sdkTimeoutMs = 2 ** 31 - 1;
