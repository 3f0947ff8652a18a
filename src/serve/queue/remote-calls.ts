import { randomUUID } from "node:crypto";
import type { Redis } from "ioredis";
import { LRUCache } from "lru-cache";
import { type CoordinatorCalls, queueName, timing } from "./protocol.js";

type Method = keyof CoordinatorCalls;
type Request<Name extends Method> = Parameters<CoordinatorCalls[Name]>[0];
type Answer<Name extends Method> = ReturnType<CoordinatorCalls[Name]>;
export type CallHandlers = {
  [Name in Method]: (request: Request<Name>) => Answer<Name> | Promise<Answer<Name>>;
};

interface Envelope {
  id: string;
  replyTo: string;
  method: Method;
  request: never;
}

/** The coordinator ended or died, so nobody will journal or pay for this work. */
export class CoordinatorGone extends Error {
  override readonly name = "CoordinatorGone";
}

interface Channel {
  address: string;
  close(): void;
}

/** Listens on a channel of its own. What doesn't parse isn't ours, and is dropped. */
async function openChannel<Message>(
  redis: Redis,
  receive: (message: Message) => void,
): Promise<Channel> {
  const address = `${queueName}-${randomUUID()}`;
  const listener = redis.duplicate().on("error", () => undefined);
  listener.on("message", (_channel, text) => {
    try {
      receive(JSON.parse(text) as Message);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
  });
  await listener.subscribe(address);
  return { address, close: () => listener.disconnect() };
}

/** Answers workers. A restart of Redis loses messages, so workers repeat them: each is handled once, and answered as often. */
export function answerCalls(
  redis: Redis,
  handlers: CallHandlers,
  onFault: (error: unknown) => void,
): Promise<Channel> {
  const answers = new LRUCache<string, Promise<unknown>>({ max: 20_000 });
  return openChannel<Envelope>(redis, ({ id, replyTo, method, request }) => {
    if (!Object.hasOwn(handlers, method)) return;
    const answer = answers.get(id) ?? (async () => handlers[method](request))();
    answers.set(id, answer);
    answer.then(
      (value) => redis.publish(replyTo, JSON.stringify({ id, value })).catch(() => undefined),
      onFault,
    );
  });
}

export interface Caller {
  call<Name extends Method>(
    coordinator: string,
    method: Name,
    request: Request<Name>,
  ): Promise<Answer<Name>>;
  close(): void;
}

export async function openCaller(redis: Redis): Promise<Caller> {
  const waiting = new Map<string, (value: never) => void>();
  const gone = new LRUCache<string, true>({ max: 1000, ttl: timing.absenceMs });
  const channel = await openChannel<{ id: string; value: never }>(redis, ({ id, value }) =>
    waiting.get(id)?.(value),
  );

  function call<Name extends Method>(
    coordinator: string,
    method: Name,
    request: Request<Name>,
  ): Promise<Answer<Name>> {
    const id = randomUUID();
    const text = JSON.stringify({ id, replyTo: channel.address, method, request });
    let unheard = 0;
    let repeating: NodeJS.Timeout | undefined;
    return new Promise<Answer<Name>>((resolve, reject) => {
      async function send(): Promise<void> {
        // While Redis itself is down, nothing can be told of the coordinator.
        if (redis.status !== "ready") return;
        unheard = (await redis.publish(coordinator, text)) > 0 ? 0 : unheard + 1;
        if (
          unheard * timing.heartbeatMs < timing.absenceMs &&
          !(unheard > 0 && gone.has(coordinator))
        )
          return;
        gone.set(coordinator, true);
        reject(new CoordinatorGone());
      }
      waiting.set(id, resolve);
      repeating = setInterval(() => send().catch(reject), timing.heartbeatMs);
      send().catch(reject);
    }).finally(() => {
      clearInterval(repeating);
      waiting.delete(id);
    });
  }
  return { call, close: channel.close };
}
