import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { Config } from "../../../config/schema.js";
import type { Logger } from "../../../support/log.js";
import { pipelined, ThreadPool } from "../../../support/thread.js";
import { checkLines } from "./check/check-lines.js";
import { makeTraces } from "./make-traces.js";

export const chores = { make: makeTraces, check: checkLines };
export type ChoreName = keyof typeof chores;
export type Order<Name extends ChoreName> = Parameters<(typeof chores)[Name]>[1];
export type Done<Name extends ChoreName> = Awaited<ReturnType<(typeof chores)[Name]>>;

/** Whoever does one chore, a batch at a time: this thread, others, or the workers on a queue. */
export interface Crew<Name extends ChoreName> {
  /** How many batches may be under way. */
  capacity: number;
  take(order: Order<Name>): Promise<Done<Name>>;
  close(): Promise<void>;
}

export function doChore<Name extends ChoreName>(name: Name, config: Config, order: Order<Name>): Promise<Done<Name>> {
  return chores[name](config, order as never) as Promise<Done<Name>>;
}

/** Room for many worlds, so that they die young, which costs the collector nothing. */
const heap = { maxYoungGenerationSizeMb: 96 };

/** How many threads to start. With none, the work is done in this one. */
export function threadsFor(config: Config, asked: number | undefined, batches: number, log?: Logger): number {
  if (batches <= 1) return 0;
  if (config.plugins.length === 0) return Math.min(asked ?? availableParallelism(), batches);
  log?.info("Plugins are loaded in one thread only, so this runs on one core.");
  return 0;
}

export function localCrew<Name extends ChoreName>(name: Name, config: Config, size: number): Crew<Name> {
  if (size === 0) {
    return {
      capacity: 1,
      async take(order): Promise<Done<Name>> {
        // Lets a signal be heard between batches.
        await setImmediate();
        return await doChore(name, config, order);
      },
      async close() {},
    };
  }
  const pool = new ThreadPool(size, new URL("./crew-thread.js", import.meta.url), { name, config }, heap);
  return { capacity: 3 * size, take: (order) => pool.leastBusy().ask(order), close: () => pool.close() };
}

/** Gives the results in the order of the orders, holding no more than the crew's capacity, and then closes the crew. */
export async function* inOrder<Name extends ChoreName>(
  crew: Crew<Name>,
  orders: Iterable<Order<Name>> | AsyncIterable<Order<Name>>,
): AsyncGenerator<Done<Name>> {
  try {
    yield* pipelined(orders, crew.capacity, crew.take);
  } finally {
    await crew.close();
  }
}
