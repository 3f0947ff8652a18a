import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packagePath } from "../src/support/package-files.js";
import { withScratch } from "../src/support/scratch.js";
import { type BenchRow, whole } from "./bench-row.js";
import { cli } from "./paths.js";
import { timeProcess } from "./timed-process.js";

const [headerSize, chunkSize] = [4096, 65_536];
const streamedBytes = 2e9;
const python = process.env.SOCBENCH_PYTHON || packagePath(".venv", "bin", "python");
const reader = new URL("../logs/evtx/read.js", pathToFileURL(cli));

// The file's chunks come again and again as one stream, so no large file is needed.
const readWithOurs = `
import { createReadStream } from "node:fs";
import { readEvtx } from ${JSON.stringify(reader)};
const [path, passes] = process.argv.slice(1);
async function* bytes() {
  for (let pass = 0; pass < passes; pass++) yield* createReadStream(path, { start: pass ? ${headerSize} : 0 });
}
let events = 0;
for await (const _ of readEvtx(bytes())) events++;
console.log(events);`;

const readWithRust = `
import sys, time
from evtx import PyEvtxParser
path, passes = sys.argv[1], int(sys.argv[2])
events = sum(1 for _ in range(passes) for _ in PyEvtxParser(path, number_of_threads=1).records_json())
print(events, time.process_time())`;

/** A log made of the public samples' full chunks. Most of their chunks are nearly empty, unlike a real log's. */
function buildLog(scratch: string): Buffer {
  const archive = packagePath("..", "shared", "data", "mirror", "evtx-to-mitre.tar.xz");
  execFileSync("tar", ["-xf", archive, "-C", scratch]);
  const paths = readdirSync(scratch, { recursive: true, encoding: "utf8" }).filter((path) =>
    path.endsWith(".evtx"),
  );
  const blocks: Buffer[] = [];
  for (const path of paths.sort()) {
    const file = readFileSync(join(scratch, path));
    // The first file's header counts too few chunks, as that of a log in use does.
    if (blocks.length === 0) blocks.push(file.subarray(0, headerSize));
    for (let at = headerSize; at < file.length; at += chunkSize) {
      const usedBytes = file.readUInt32LE(at + 48);
      if (usedBytes > 0.9 * chunkSize) blocks.push(file.subarray(at, at + chunkSize));
    }
  }
  return Buffer.concat(blocks);
}

/** Both readers on the same 2 GB, as whole processes, by CPU time. */
export function benchEvtx(): Promise<BenchRow[]> {
  return withScratch(async (scratch) => {
    const log = buildLog(scratch);
    const path = join(scratch, "log.evtx");
    writeFileSync(path, log);
    const passes = Math.ceil(streamedBytes / (log.length - headerSize));
    const args = [path, String(passes)];
    const ours = timeProcess(["--input-type=module", "--eval", readWithOurs, ...args], scratch);
    const rustOutput = execFileSync(python, ["-c", readWithRust, ...args], { encoding: "utf8" });
    const [events = 0, rustSeconds = 0] = rustOutput.split(" ").map(Number);
    if (Number(ours.stdout) !== events)
      throw new Error(`Read ${ours.stdout} events, against ${events} in Rust.`);
    const speed = (seconds: number): string =>
      `${whole(events / seconds)} events and ${whole((passes * log.length) / 1e6 / seconds)} MB a CPU second`;
    const ratio = (ours.cpuSeconds / rustSeconds).toFixed(1);
    return [
      {
        work: `Read 2 GB of EVTX, ${whole(events)} events`,
        measured: `${speed(ours.cpuSeconds)}; ${ratio} × the Rust reader's time`,
        target: "none",
      },
      { work: "The Rust reader on the same bytes", measured: speed(rustSeconds), target: "none" },
      {
        work: "Peak memory of reading 2 GB of EVTX",
        measured: `${whole(ours.peakMiB)} MiB`,
        target: "< 500 MiB",
      },
    ];
  });
}
