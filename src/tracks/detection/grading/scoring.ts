import { outcomes } from "../../../engine/journal/events.js";
import {
  meanCost,
  measure,
  type Weighted,
  weightedMean,
  weightOf,
} from "../../../results/scoreboard.js";
import { summarizeGroups } from "../../../support/collections.js";
import type { JsonObject } from "../../../support/json.js";
import { ratio, round, roundUsd } from "../../../support/numbers.js";
import { unitTypeDefinitions } from "../unit-types.js";
import { familyFigures, injectedFigures } from "./attack-figures.js";
import { confusionOf, verdictRates } from "./confusion.js";
import { hostFigures } from "./host-figures.js";
import { metrics } from "./metrics.js";
import {
  type DetectionRow,
  isCorrect,
  isOnlyInfected,
  isPositive,
  lenses,
  stratumOf,
} from "./row.js";

type Rows = readonly Weighted<DetectionRow>[];

/**
 * A contestant's entry in `scoring`: its figures overall, and again for each stratum and capture.
 */
export function scoreDetection(played: Rows): JsonObject {
  const rows = played.filter((row) => !isOnlyInfected(row));
  return {
    ...figures(rows),
    misses_measured: rows.some(isPositive),
    hosts: hostFigures(played),
    by_family: familyFigures(rows),
    injected_attacks: injectedFigures(rows),
    by_stratum: summarizeGroups(rows, stratumOf, figures),
    by_capture: summarizeGroups(rows, (row) => row.capture, figures),
  };
}

function figures(rows: Rows): JsonObject {
  return {
    ...firstPassFigures(rows),
    all_attempts: {
      verdict: verdictFigures(rows, rows),
      per_flow_f1_macro_malicious: measure(metrics.flowF1Positive, rows),
      per_flow_f1_macro_mixed: measure(metrics.flowF1Mixed, rows),
      by_host: { recall: measure(metrics.hostRecall, rows), fpr: measure(metrics.hostFpr, rows) },
    },
    outcomes: Object.fromEntries(
      outcomes
        .filter((outcome) => outcome !== "error")
        .map((outcome) => [outcome, rows.filter((row) => row.outcome === outcome).length]),
    ),
    false_positive_rate: {
      in_malicious_captures: measure(metrics.fprInMaliciousCaptures, rows),
      in_benign_captures: measure(metrics.fprInBenignCaptures, rows),
    },
    cost_per_unit_usd: roundUsd(meanCost(rows)),
    brier_score: measure(metrics.brier, rows),
  };
}

/** SOCBench's own figures, which count only answers that were valid within budget. */
function firstPassFigures(all: Rows): JsonObject {
  const valid = all.filter((row) => row.unit_first_pass_valid);
  const positives = valid.filter(isPositive);
  const validRate = measure(metrics.validRate, all);
  const nativeF1 = weightedMean(valid, (row) => {
    return isByPair(row.unit_type) ? row.per_flow_f1 : row.per_host_f1;
  });
  // With no valid answer the mean F1 is unknown, but the valid rate is 0, and so is the product.
  const effective = (f1: number | null) => (validRate === null ? null : (f1 ?? 0) * validRate);
  const confidence = (rows: Rows): number | null => weightedMean(rows, (row) => row.confidence);
  return {
    units: count(weightOf(all)),
    units_scored: count(weightOf(valid)),
    malicious_units_scored: count(weightOf(positives)),
    first_pass_valid_rate: validRate,
    defect_count: count(weightOf(valid, (row) => row.defect !== null)),
    confidence: {
      mean: confidence(valid),
      mean_correct: confidence(valid.filter(isCorrect)),
      mean_incorrect: confidence(valid.filter((row) => !isCorrect(row))),
      n: count(weightOf(valid)),
    },
    verdict: verdictFigures(valid, all),
    ...Object.fromEntries(
      lenses.flatMap((lens) => [
        [`per_${lens}_f1_macro`, weightedMean(valid, (row) => row[`per_${lens}_f1`])],
        [`per_${lens}_f1_macro_malicious`, weightedMean(positives, (row) => row[`per_${lens}_f1`])],
      ]),
    ),
    per_flow_precision_macro: weightedMean(valid, (row) => row.per_flow_precision),
    per_flow_recall_macro: weightedMean(valid, (row) => row.per_flow_recall),
    native_lens_f1: nativeF1,
    effective_per_flow_f1: effective(weightedMean(valid, (row) => row.per_flow_f1)),
    effective_native_lens_f1: effective(nativeF1),
  };
}

function isByPair(type: string): boolean {
  return unitTypeDefinitions.has(type) && unitTypeDefinitions.get(type).cutBy === "destination";
}

function verdictFigures(scored: Rows, all: Rows): JsonObject {
  const counts = confusionOf(scored);
  const positives = weightOf(all, isPositive);
  return {
    ...Object.fromEntries(Object.entries(counts).map(([cell, weight]) => [cell, count(weight)])),
    ...verdictRates(counts),
    malicious_units_total: count(positives),
    coverage_adjusted_recall: ratio(counts.tp, positives),
  };
}

/** Rounded, so that the weights of three repeats, a third each, add up to a whole number. */
function count(weight: number): number {
  return round(weight, 6);
}
