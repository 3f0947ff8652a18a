import { plannedCases } from "../../../engine/run/metadata.js";
import { ablationDelta } from "../../../tracks/detection/analysis/ablation-deltas.js";
import { unnamedFamily } from "../../../tracks/detection/grading/attack-figures.js";
import { type DetectionRow, isCorrect, isPositive, stratumOf } from "../../../tracks/detection/grading/row.js";
import { indexOfRun } from "../../../tracks/detection/plan.js";
import { detectionTrack } from "../../../tracks/detection/track.js";
import type { Display } from "./display.js";
import { unitFindings } from "./unit-findings.js";

const flags: Record<string, (row: DetectionRow) => boolean> = {
  miss: (row) => isPositive(row) && !isCorrect(row),
  "false alarm": (row) => !isPositive(row) && row.verdict === "malicious",
  "verdict and flows disagree": (row) => row.defect !== null,
};
const flagNames = Object.keys(flags);

/** A unit counts under its main family. Injected attacks are kept apart from real ones of the same name. */
function familyOf(row: DetectionRow): string | null {
  if (!isPositive(row)) return null;
  const isInjected = row.attacks?.some(({ family, injected }) => injected && family === row.attack_family);
  return `${isInjected ? "synthetic " : ""}${row.attack_family ?? unnamedFamily}`;
}

export const detectionDisplay: Display<DetectionRow> = {
  name: detectionTrack.name,
  track: detectionTrack,
  dataRoot: "index_root",
  slices: [
    { name: "stratum", label: "Stratum", metric: "accuracy", of: stratumOf },
    { name: "capture", label: "Capture", metric: "accuracy", of: (row) => row.capture },
    {
      name: "family",
      label: "Attack family",
      metric: "recall",
      of: familyOf,
    },
  ],
  personaMetric: "f1",
  words: { success: "right", failure: "wrong", score: "Flow F1" },
  flags: flagNames,
  gistOf: (row) => ({
    truth: row.gold_label,
    answer: row.verdict,
    succeeded: isCorrect(row),
    score: row.per_flow_f1,
    flags: flagNames.filter((name) => flags[name]?.(row)),
  }),
  reasoningOf: (row) => row.rationale,
  findings: unitFindings,
  playableCases: plannedCases,
  dataRequest: (config, run) => ({ datasetHash: indexOfRun(config, run).path }),
  ablationColumns: [
    { name: "mcc", label: "MCC", better: "higher" },
    { name: "per_flow_f1_macro_mixed", label: "Flow F1 mixed", better: "higher" },
    { name: "verdict_accuracy", label: "Accuracy", better: "higher" },
    { name: "first_pass_valid_rate", label: "Valid", better: "higher" },
    { name: "cost_usd", label: "Total cost", better: "lower" },
  ],
  ablationFigures: (main, ablated) => ablationDelta(main, ablated).figures,
};
