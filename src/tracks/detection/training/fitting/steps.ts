import { setImmediate } from "node:timers/promises";
import type { JobOptions } from "../../../../support/log.js";

/** Called after each step of fitting, with the loss on that step's data. */
export type OnStep = (loss: number) => Promise<void>;

/** Counts steps across stages, and yields to the event loop so that Ctrl-C is handled. */
export function stepCounter(
  total: number,
  { onProgress, signal }: JobOptions,
): (stage: string) => OnStep {
  let done = 0;
  return (stage) => {
    let smoothed: number | undefined;
    return async (loss) => {
      if (!Number.isFinite(loss)) throw new Error(`The loss is ${loss} in ${stage}.`);
      smoothed = 0.95 * (smoothed ?? loss) + 0.05 * loss;
      onProgress?.({ done: ++done, total, note: `${stage}, loss ${smoothed.toFixed(3)}` });
      await setImmediate();
      signal?.throwIfAborted();
    };
  };
}
