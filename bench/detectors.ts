import { groupBy } from "../src/support/collections.js";
import { habitsOf } from "../src/tracks/detection/detectors/features/habits.js";
import { loadFlowModel } from "../src/tracks/detection/detectors/learned/flow-model.js";
import { learnedNames } from "../src/tracks/detection/detectors/learned/model-file.js";
import type { FlowFields } from "../src/tracks/detection/flow.js";
import { synthesiseNetwork } from "../src/tracks/detection/synthetic/network.js";
import type { BenchRow } from "./bench-row.js";

/** Habits, features and scores on one thread, by CPU time. Real captures are mostly units of a flow or two. */
export async function benchDetectors(): Promise<BenchRow[]> {
  const flows = synthesiseNetwork({ seed: "bench", kind: "campus", flows: 60_000 });
  const hosts = [...groupBy(flows, (flow) => flow.src_ip).values()];
  const cuts: Record<string, (own: FlowFields[]) => FlowFields[][]> = {
    "one flow": (own) => own.map((flow) => [flow]),
    "five minutes": (own) => [...groupBy(own, (flow) => Math.floor(flow.ts_start / 300)).values()],
  };
  const rows: BenchRow[] = [];
  for (const name of learnedNames) {
    const model = await loadFlowModel(name);
    for (const [size, cut] of Object.entries(cuts)) {
      const scoreAll = (): unknown =>
        model.score(
          hosts.flatMap((own) => {
            const habits = habitsOf(own);
            return cut(own).map((unit) => ({ flows: unit, habits }));
          }),
        );
      scoreAll();
      const before = process.cpuUsage();
      scoreAll();
      const { user, system } = process.cpuUsage(before);
      rows.push({
        work: `Score units of ${size} with ${name}`,
        measured: `${Math.round((flows.length * 1e6) / (user + system)).toLocaleString("en-US")} flows a CPU second`,
        target: "15,000",
      });
    }
  }
  return rows;
}
