import type { GradedRow } from "../../../results/scoreboard.js";
import type { UnitType } from "../flow.js";
import type { PlayedLabel } from "../label-names.js";
import type { UnitCensus } from "../truth/census.js";
import type { UnitAttack } from "../truth/unit-attacks.js";

export const lenses = ["flow", "pair", "host"] as const;
export type Lens = (typeof lenses)[number];

/** Null where there is no valid answer. */
export type LensScores = Record<`per_${Lens}_${"precision" | "recall" | "f1"}`, number | null>;

/** `named` is how many of its flows the answer named. */
export type GradedAttack = Omit<UnitAttack, "flowIds"> & { flows: number; named: number };

/** A row of a detection run's `eval_units_summary.jsonl`. */
export interface DetectionRow extends GradedRow, LensScores, UnitCensus {
  unit_type: UnitType;
  gold_label: PlayedLabel;
  attack_family: string | null;
  /** Only a positive unit has any. */
  attacks?: GradedAttack[];
  capture: string;
  capture_has_malicious: boolean;
  src_ip: string;
  flow_count: number;
  ts_start_min: number;
  ts_start_max: number;
  verdict: "benign" | "malicious" | null;
  confidence: number | null;
  defect: "verdict_indices_mismatch" | null;
  rationale: string | null;
  predicted_malicious_flow_ids: number[];
  submitted_malicious_flow_indices: number[];
  submitted_malicious_destinations: string[];
  submitted_malicious_services: string[];
}

export function isPositive(row: Pick<DetectionRow, "gold_label">): boolean {
  return row.gold_label === "malicious" || row.gold_label === "mixed";
}

export function isBenign(row: Pick<DetectionRow, "gold_label">): boolean {
  return row.gold_label === "benign";
}

/** Unknown flows of an infected host. Such a row has no weight, so only hosts caught counts it. */
export function isOnlyInfected(row: Pick<DetectionRow, "gold_label">): boolean {
  return row.gold_label === "infected";
}

/** No answer is a wrong answer. */
export function isCorrect(row: Pick<DetectionRow, "gold_label" | "verdict">): boolean {
  return row.verdict === (isBenign(row) ? "benign" : "malicious");
}

/** Captures reuse private addresses, so a host is an address in a capture. */
export function hostOf(row: Pick<DetectionRow, "capture" | "src_ip">): string {
  return `${row.capture} ${row.src_ip}`;
}

export function stratumOf(row: Pick<DetectionRow, "unit_type" | "gold_label">): string {
  return `${row.unit_type}:${row.gold_label}`;
}
