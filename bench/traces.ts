import { withScratch } from "../src/support/scratch.js";
import { type BenchRow, whole } from "./bench-row.js";
import { cli } from "./paths.js";
import { type Timing, timeProcess } from "./timed-process.js";

const [few, many] = [2000, 10_000];

function describe(count: number, { seconds, cpuSeconds, peakMiB }: Timing): string {
  const cores = (cpuSeconds / seconds).toFixed(1);
  return `${whole(count / seconds)} traces/s over ${whole(count)} traces, ${cores} cores busy, ${whole(peakMiB)} MiB`;
}

/** Whole `traces` commands on worlds of 200 events, from the start of the process to its exit. */
export function benchTraces(): Promise<BenchRow[]> {
  return withScratch(async (scratch) => {
    const traces = (...args: string[]): Timing =>
      timeProcess([cli, "traces", ...args, "--json"], scratch);
    const build = (out: string, count: number, threads: number): Timing =>
      traces("build", "--count", String(count), "--threads", String(threads), "--out", out);
    const [alone, small, large] = [
      build("alone", few, 1),
      build("small", few, 2),
      build("large", many, 2),
    ];
    return [
      { work: "Build traces on one thread", measured: describe(few, alone), target: "none" },
      {
        work: "Build traces on two threads",
        measured: describe(many, large),
        target: "≥ 40 traces/s on two cores",
      },
      {
        work: `Peak memory of that build, against one of ${whole(few)} traces`,
        measured: `${(large.peakMiB / small.peakMiB).toFixed(2)} × (${whole(large.peakMiB)} against ${whole(small.peakMiB)} MiB)`,
        target: "flat",
      },
      {
        work: "Check traces on two threads",
        measured: describe(few, traces("check", "small", "--threads", "2")),
        target: "none",
      },
    ];
  });
}
