import type { SingleBar } from "cli-progress";
import type { Progress } from "../support/log.js";
import type { CliLog } from "./log.js";

const secondsBetweenLines = 10;

export interface ProgressDisplay {
  update(progress: Progress): void;
  stop(): void;
}

/** A bar on a terminal, and a plain line now and then in a log. */
export async function createProgress(log: CliLog): Promise<ProgressDisplay> {
  const bars = log.interactive ? (await import("cli-progress")).default : undefined;
  let bar: SingleBar | undefined;
  let start: { at: number; done: number } | undefined;
  let loggedAt = Date.now();

  function describe({ done, total, note }: Progress): string {
    if (!start || done < start.done) start = { at: Date.now(), done };
    const msEach = (Date.now() - start.at) / (done - start.done);
    const left =
      Number.isFinite(msEach) && done < total
        ? `${duration(msEach * (total - done))} left`
        : undefined;
    return [`${done}/${total}`, note, left].filter(Boolean).join(", ");
  }

  function stop(): void {
    bar?.stop();
    bar = undefined;
    start = undefined;
  }

  function update(progress: Progress): void {
    const text = describe(progress);
    if (bars) {
      if (!bar) {
        bar = new bars.SingleBar(
          { format: "{bar} {text}", barsize: 24, clearOnComplete: true, linewrap: true },
          bars.Presets.shades_classic,
        );
        bar.start(progress.total, progress.done, { text });
      }
      bar.setTotal(progress.total);
      bar.update(progress.done, { text });
    } else if (Date.now() - loggedAt >= secondsBetweenLines * 1000) {
      loggedAt = Date.now();
      log.info(text);
    }
    if (progress.done >= progress.total) stop();
  }

  return { update, stop };
}

function duration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 90) return `${seconds} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
