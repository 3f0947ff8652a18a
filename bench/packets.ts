import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { withScratch } from "../src/support/scratch.js";
import { type BenchRow, whole } from "./bench-row.js";
import { cli } from "./paths.js";
import { writeSyntheticCapture } from "./synthetic-capture.js";
import { timeProcess } from "./timed-process.js";

/** The CPU time that tshark takes to list a capture's TCP conversations. */
function tsharkCpuSeconds(capture: string): number {
  const script = 'TIMEFORMAT="%U %S"; time tshark -n -q -z conv,tcp -r "$0" >/dev/null 2>&1';
  const { status, stderr } = spawnSync("bash", ["-c", script, capture], { encoding: "utf8" });
  if (status !== 0) throw new Error("This benchmark needs tshark.");
  const [user = "", system = ""] = stderr.replaceAll(",", ".").trim().split(" ");
  return Number(user) + Number(system);
}

export function benchPackets(): Promise<BenchRow[]> {
  return withScratch(async (scratch) => {
    const capture = join(scratch, "synthetic.pcap");
    function index(size: number, floodShare: number): { cpuSeconds: number; summary: string } {
      rmSync(join(scratch, "indexes"), { recursive: true, force: true });
      writeSyntheticCapture(capture, size, floodShare);
      const { cpuSeconds, peakMiB, stdout } = timeProcess(
        [cli, "build-index", capture, "--json"],
        scratch,
      );
      const { flow_count } = JSON.parse(stdout) as { flow_count: number };
      return {
        cpuSeconds,
        summary: `CPU ${cpuSeconds.toFixed(1)} s, ${whole(peakMiB)} MiB, ${whole(flow_count)} flows`,
      };
    }

    const mixed = index(2e9, 0.5);
    const theirs = tsharkCpuSeconds(capture);
    const ratio = (mixed.cpuSeconds / theirs).toFixed(2);
    return [
      {
        work: "Index 2 GB of synthetic packets, beside `tshark -z conv,tcp`",
        measured: `${mixed.summary}; ${ratio} × tshark's CPU time of ${theirs.toFixed(1)} s`,
        target: "≤ 500 MiB",
      },
      {
        work: "Index a synthetic SYN flood of 70 MB",
        measured: index(70e6, 1).summary,
        target: "",
      },
    ];
  });
}
