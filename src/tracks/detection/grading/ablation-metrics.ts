import { type Metric, rateMetric } from "../../../results/scoreboard.js";
import { metrics } from "./metrics.js";
import { type DetectionRow, isCorrect, isPositive, lenses } from "./row.js";

function rate(
  name: string,
  read: (row: DetectionRow) => number | boolean | null,
  label = name,
): Metric<DetectionRow> {
  return rateMetric({ name, label, better: "higher" }, read);
}

function firstPassF1(lens: (typeof lenses)[number]): Metric<DetectionRow> {
  const name = `per_${lens}_f1` as const;
  return rate(name, (row) => (row.unit_first_pass_valid ? row[name] : null));
}

// First SOCBench's figures, which count only first-pass valid attempts, as in `scoring`.
// Then the headline figures, which count all attempts.
const figures = [
  ...lenses.map(firstPassF1),
  rate(
    "verdict_accuracy",
    (row) => (row.unit_first_pass_valid ? isCorrect(row) : null),
    "Accuracy",
  ),
  rate("verdict_coverage_adjusted_recall", (row) =>
    isPositive(row) ? row.unit_first_pass_valid && isCorrect(row) : null,
  ),
  metrics.validRate,
  metrics.mcc,
  metrics.flowF1Mixed,
];

export const ablationMetrics = {
  all: figures,
  shown: ["mcc", metrics.flowF1Mixed.name, "verdict_accuracy", "first_pass_valid_rate"],
};
