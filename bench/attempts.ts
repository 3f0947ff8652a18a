import { withScratch } from "../src/support/scratch.js";
import type { BenchRow } from "./bench-row.js";
import { cli, sharedCaptures } from "./paths.js";
import { timeProcess } from "./timed-process.js";

/** Whole `run` commands, grading and leaderboard included: the scripted `mock` under four personas on every scorable unit. */
export function benchAttempts(): Promise<BenchRow[]> {
  return withScratch(async (folder) => {
    timeProcess([cli, "build-index", sharedCaptures()], folder);
    const [few, many] = [1, 11].map((repeats) => {
      const args = [
        "run",
        "--dataset",
        sharedCaptures(),
        "--mode",
        "all",
        "--repeats",
        String(repeats),
        "--json",
      ];
      const { seconds, peakMiB, stdout } = timeProcess([cli, ...args], folder);
      const { rendering_count: attempts } = JSON.parse(stdout) as { rendering_count: number };
      return {
        peakMiB,
        text: `${Math.round(attempts / seconds)} a second and ${Math.round(peakMiB)} MiB at ${attempts.toLocaleString("en-US")}`,
      };
    });
    const growth = ((many?.peakMiB ?? Number.NaN) / (few?.peakMiB ?? Number.NaN)).toFixed(2);
    return [
      {
        work: "Attempts by the scripted `mock`",
        target: "≥ 300 a second, flat memory",
        measured: `${few?.text}; ${many?.text} (${growth} × the memory)`,
      },
    ];
  });
}
