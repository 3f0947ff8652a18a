import type { Command } from "commander";
import { counted } from "../support/text.js";
import { action } from "../terminal/action.js";
import { positiveInteger } from "../terminal/flag-values.js";
import { untilInterrupted } from "../terminal/interrupt.js";

export function addWorkerCommand(program: Command): void {
  program
    .command("worker")
    .description("play attempts and make traces for commands that were given --queue, until Ctrl-C")
    .requiredOption("--queue <url>", "the Redis server, such as redis://127.0.0.1:6379")
    .option("--concurrency <n>", "attempts to play at once (default: 6)", positiveInteger)
    .action(
      action<{ queue: string; concurrency?: number }>(async ({ flags, config, job }) => {
        const { runWorker } = await import("../serve/queue/worker.js");
        const done = await untilInterrupted(job.log, (signal) =>
          runWorker(config, flags, { ...job, signal }),
        );
        const { attempt: attempts = 0, ...others } = done;
        const made = Object.entries(others).filter(([, count]) => count > 0);
        const sentences = [
          `Played ${counted(attempts, "attempt")}.`,
          ...made.map(([noun, count]) => `Made ${counted(count, noun)}.`),
        ];
        const json = Object.fromEntries(
          Object.entries(done).map(([noun, count]) => [`${noun}s`, count]),
        );
        return { json, text: sentences.join(" ") };
      }),
    );
}
