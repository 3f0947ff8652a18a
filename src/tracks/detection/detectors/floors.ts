import type { Contestant } from "../../../engine/contestant.js";
import type { DetectionView } from "../corpus/view.js";
import type { Flow, Unit } from "../flow.js";
import type { Detector } from "./detector.js";
import { detectorContestant } from "./detector-contestant.js";

function floor(name: string, flags: (flow: Flow, unit: Unit) => boolean): Detector {
  return {
    name,
    kind: "floor",
    settings: { version: 1 },
    threshold: 0.5,
    score: ({ unit, flows }) => flows.map((flow) => Number(flags(flow, unit))),
  };
}

/** Trivial baselines. A score shows skill only as far as it beats the best of them. */
export const floors: readonly Detector[] = [
  floor("always_malicious", () => true),
  floor("always_benign", () => false),
  floor("fan_out", (_, unit) => unit.unit_type === "host_egress"),
  floor("tcp_not_web", ({ protocol, dst_port }) => {
    return protocol === "TCP" && dst_port !== 80 && dst_port !== 443;
  }),
];

export function floorContestants(): Contestant<DetectionView>[] {
  return floors.map(detectorContestant);
}
