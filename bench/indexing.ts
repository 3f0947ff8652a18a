import { rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { quantile } from "../src/support/numbers.js";
import { withScratch } from "../src/support/scratch.js";
import type { BenchRow } from "./bench-row.js";
import { writeFlowCorpus } from "./flow-corpus.js";
import { cli, sharedCaptures } from "./paths.js";
import { type Timing, timeProcess } from "./timed-process.js";

const duckdb = pathToFileURL(createRequire(import.meta.url).resolve("@duckdb/node-api")).href;

/** The yardstick: a bare process in which DuckDB reads the flows from Parquet, sorts them by time and writes them back. */
const floorScript = `import { DuckDBInstance } from ${JSON.stringify(duckdb)};
const connection = await (await DuckDBInstance.create(":memory:")).connect();
await connection.run(\`COPY (FROM '\${process.argv[2]}' ORDER BY ts_start) TO 'floor.parquet'\`);`;

interface Work {
  work: string;
  target: string;
  run(): Timing;
}

/** Runs the floor and each piece of work in turn, round after round, so that a busy moment slows them alike. */
function againstFloor(floor: () => Timing, works: Work[], rounds: number): BenchRow[] {
  const times = Array.from({ length: rounds }, () => [floor(), ...works.map((work) => work.run())]);
  function median(column: number, figure: "seconds" | "cpuSeconds" | "peakMiB"): number {
    const values = times.flatMap((round) => round[column]?.[figure] ?? []).sort((a, b) => a - b);
    return quantile(values, 0.5) ?? Number.NaN;
  }
  return works.map(({ work, target }, index) => {
    const seconds = (figure: "seconds" | "cpuSeconds"): string =>
      `${median(index + 1, figure).toFixed(2)} s against ${median(0, figure).toFixed(2)} s`;
    const ratio = (median(index + 1, "seconds") / median(0, "seconds")).toFixed(2);
    const memory = `${Math.round(median(index + 1, "peakMiB")).toLocaleString("en-US")} MiB`;
    return {
      work,
      target,
      measured: `${ratio} × floor (${seconds("seconds")}; CPU ${seconds("cpuSeconds")}), ${memory}`,
    };
  });
}

export function benchIndexing(): Promise<BenchRow[]> {
  return withScratch(async (scratch) => {
    const captures = sharedCaptures();
    const socbench = (...args: string[]): Timing => timeProcess([cli, ...args], scratch);
    const floor = (corpus: string) => (): Timing => timeProcess(["floor.mjs", corpus], scratch);
    const afresh = (path: string) => (): Timing => {
      for (const folder of ["indexes", ".cache"])
        rmSync(join(scratch, folder), { recursive: true, force: true });
      return socbench("build-index", path);
    };

    writeFileSync(join(scratch, "floor.mjs"), floorScript);
    const built = JSON.parse(socbench("build-index", captures, "--json").stdout) as {
      path: string;
      flow_count: number;
    };
    await writeFlowCorpus(join(scratch, built.path), join(scratch, "once.parquet"), 1);
    await writeFlowCorpus(join(scratch, built.path), join(scratch, "ten-times.parquet"), 10);

    const flows = built.flow_count.toLocaleString("en-US");
    const small: Work[] = [
      {
        work: `Index the ${flows} shared flows from Parquet`,
        target: "≤ 3 × floor, ≤ 500 MiB",
        run: afresh("once.parquet"),
      },
      {
        work: "The same from the raw Zeek and Argus files",
        target: "≤ 5 × floor",
        run: afresh(captures),
      },
      {
        work: "Index unchanged files again",
        target: "≤ 0.5 × floor",
        run: () => socbench("build-index", captures),
      },
      { work: "`--help`", target: "≤ 0.2 × floor", run: () => socbench("--help") },
    ];
    const large: Work = {
      work: "Ten times those flows from Parquet",
      target: "≤ 4 × floor, ≤ 2 GiB",
      run: afresh("ten-times.parquet"),
    };
    const rows = againstFloor(floor("once.parquet"), small, 5);
    return rows.toSpliced(1, 0, ...againstFloor(floor("ten-times.parquet"), [large], 3));
  });
}
