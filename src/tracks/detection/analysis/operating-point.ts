import { join } from "node:path";
import { runFiles, runFormatVersion, type StoredRun } from "../../../engine/run/metadata.js";
import { meanCost, type Weighted } from "../../../results/scoreboard.js";
import { type Estimate, estimate } from "../../../results/statistics/estimate.js";
import { readVersioned } from "../../../support/files.js";
import { ratio, sum } from "../../../support/numbers.js";
import { cleanHostDayHits, isWholeCorpus, reweighted, tallyHits } from "../grading/hits.js";
import { metrics } from "../grading/metrics.js";
import { type DetectionRow, isPositive, stratumOf } from "../grading/row.js";
import { detectionScoreboard } from "../grading/scoreboard.js";
import type { IndexManifest } from "../truth/manifest.js";

export interface Traffic {
  flowsPerDay: number;
  /** Left out, the corpus's mean. */
  flowsPerUnit?: number;
  /** The share of units that are positive. Left out, that of the corpus's labelled units. */
  prevalence?: number;
}

export type CorpusShape = Pick<IndexManifest, "strata" | "flow_count" | "eval_unit_count">;

/** A day's traffic, with nothing left to defaults. */
export type Workload = {
  flows_per_day: number;
  flows_per_unit: number;
  units_per_day: number;
  prevalence: number;
  /** Which of the figures above were taken from the corpus. */
  from_corpus: ("flows_per_unit" | "prevalence")[];
};

export type Bounded = Pick<Estimate, "value" | "low" | "high" | "rough">;

/** What one contestant would do on such a day. */
export type OperatingPoint = {
  /** Both re-weighted from the sample's strata to the corpus's. */
  recall: Estimate;
  fpr: Estimate;
  false_alerts_per_day: Bounded;
  true_detections_per_day: Bounded;
  /** Its bounds take recall and false alarms both at their worst, and both at their best. */
  precision: Bounded;
  cost_usd_per_day: number | null;
  cost_usd_per_true_detection: number | null;
  /** How many hosts like the corpus's would make that traffic. */
  hosts: number | null;
  /** The share of infected hosts with at least one positive unit called malicious. */
  hosts_caught: Estimate;
  clean_hosts_alarmed_per_day: Bounded;
  /** If not, both figures by host are lower bounds. */
  every_unit_played: boolean;
  /** Strata of the corpus that it has no unit of. The others of their class stand in for them. */
  unsampled_strata: string[];
};

type Rows = readonly Weighted<DetectionRow>[];

export function corpusOfRun({ dir }: StoredRun): CorpusShape {
  const path = join(dir, runFiles.dataManifest);
  return readVersioned<{ manifest: IndexManifest }>(path, runFormatVersion).manifest;
}

export function workloadOf(traffic: Traffic, corpus: CorpusShape): Workload {
  const { flowsPerDay, flowsPerUnit, prevalence } = traffic;
  const strata = scorableStrata(corpus);
  const positiveStrata = strata.filter(([name]) => !name.endsWith(":benign"));
  const positives = sum(positiveStrata.map(([, count]) => count));
  const perUnit = flowsPerUnit ?? corpus.flow_count / corpus.eval_unit_count;
  return {
    flows_per_day: flowsPerDay,
    flows_per_unit: perUnit,
    units_per_day: flowsPerDay / perUnit,
    prevalence: prevalence ?? positives / sum(strata.map(([, count]) => count)),
    from_corpus: [
      ...(flowsPerUnit === undefined ? (["flows_per_unit"] as const) : []),
      ...(prevalence === undefined ? (["prevalence"] as const) : []),
    ],
  };
}

export function operatingPoint(
  sample: Rows,
  corpus: CorpusShape,
  workload: Workload,
  cluster?: string,
): OperatingPoint {
  const { units_per_day: units, prevalence } = workload;
  const sampled = new Set(sample.map(stratumOf));
  const rows = reweighted(sample, (row) => corpus.strata[stratumOf(row)] ?? 0);
  const recall = estimate(detectionScoreboard, metrics.recall, rows, cluster);
  const fpr = estimate(detectionScoreboard, metrics.fpr, rows, cluster);
  const hits = scaled(recall, units * prevalence);
  const falseAlerts = scaled(fpr, units * (1 - prevalence));
  const precision = (right: number | null, wrong: number | null): number | null =>
    right === null || wrong === null ? null : ratio(right, right + wrong);
  const unitCost = costOfAUnit(rows, prevalence);
  const costPerDay = unitCost === null ? null : unitCost * units;
  const costPerHit =
    costPerDay === null || hits.value === null ? null : ratio(costPerDay, hits.value);
  return {
    recall,
    fpr,
    false_alerts_per_day: falseAlerts,
    true_detections_per_day: hits,
    precision: {
      value: precision(hits.value, falseAlerts.value),
      low: precision(hits.low, falseAlerts.high),
      high: precision(hits.high, falseAlerts.low),
      rough: hits.rough || falseAlerts.rough,
    },
    cost_usd_per_day: costPerDay,
    cost_usd_per_true_detection: costPerHit,
    ...byHost(sample, units, cluster),
    unsampled_strata: scorableStrata(corpus).flatMap(([name]) => (sampled.has(name) ? [] : [name])),
  };
}

type ByHost = Pick<
  OperatingPoint,
  "hosts" | "hosts_caught" | "clean_hosts_alarmed_per_day" | "every_unit_played"
>;

function byHost(sample: Rows, unitsPerDay: number, cluster?: string): ByHost {
  const census = sample[0]?.corpus;
  const unitsPerHostDay = census && ratio((census.units / census.host_days) * 24, census.day_hours);
  const hosts = unitsPerHostDay ? unitsPerDay / unitsPerHostDay : null;
  // On a sample, `cleanHostsAlarmed` is unknown.
  // This gives its lower bound, which `every_unit_played` marks as such.
  const seenAlarmed = {
    ...metrics.cleanHostsAlarmed,
    tally: (rows: Rows) => tallyHits(rows, cleanHostDayHits),
  };
  const alarmed = estimate(detectionScoreboard, seenAlarmed, sample, cluster);
  return {
    hosts,
    hosts_caught: estimate(detectionScoreboard, metrics.hostsCaught, sample, cluster),
    clean_hosts_alarmed_per_day: scaled(alarmed, hosts),
    every_unit_played: isWholeCorpus(sample),
  };
}

function scorableStrata({ strata }: CorpusShape): [name: string, count: number][] {
  const filled = Object.entries(strata).filter(([, count]) => count > 0);
  return filled.filter(([name]) => !/:(unlabelled|infected)$/.test(name));
}

/** A rate as a count out of so many units or hosts. */
function scaled({ value, low, high, rough }: Estimate, units: number | null): Bounded {
  const times = (rate: number | null) => (rate === null || units === null ? null : rate * units);
  return { value: times(value), low: times(low), high: times(high), rough };
}

/**
 * Positive units often take more turns.
 * Where the sample has only one class, its cost stands for both.
 */
function costOfAUnit(rows: Rows, prevalence: number): number | null {
  const [positive, benign] = [rows.filter(isPositive), rows.filter((row) => !isPositive(row))];
  if (positive.length === 0 || benign.length === 0) return meanCost(rows);
  const [ofPositive, ofBenign] = [meanCost(positive), meanCost(benign)];
  if (ofPositive === null || ofBenign === null) return null;
  return prevalence * ofPositive + (1 - prevalence) * ofBenign;
}
