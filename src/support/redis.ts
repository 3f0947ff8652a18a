import { Redis } from "ioredis";
import { messageOf, UserError } from "./errors.js";
import type { Logger } from "./log.js";

/** The address without its password, for messages. */
export function describeRedis(url: string): string {
  const { protocol, host } = new URL(url);
  return `${protocol}//${host}`;
}

/** Fails at once if Redis can't be reached now. After that it reconnects for as long as it takes. */
export async function connectRedis(url: string, log?: Logger): Promise<Redis> {
  if (!/^rediss?:\/\/./.test(url) || !URL.canParse(url))
    throw new UserError("Give --queue as redis://HOST:PORT or rediss://HOST:PORT.");
  const redis = new Redis(url, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: (tries) => Math.min(100 * tries, 1000),
  });
  let lastFault: unknown;
  redis.on("error", (error) => {
    lastFault = error;
  });
  try {
    await redis.connect();
    await redis.ping();
  } catch (error) {
    redis.disconnect();
    throw new UserError(
      `Can't use Redis at ${describeRedis(url)} (${messageOf(lastFault ?? error)}): start it, or mend --queue.`,
    );
  }
  let isUp = true;
  redis.on("reconnecting", () => {
    if (isUp) log?.warn(`Lost Redis at ${describeRedis(url)}. Waiting for it to come back.`);
    isUp = false;
  });
  redis.on("ready", () => {
    isUp = true;
  });
  return redis;
}
