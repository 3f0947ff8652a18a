import { casesOf, commonCases, type Entrant, onCases } from "../../../results/leaderboard/entrants.js";
import { type Metric, rateMetric } from "../../../results/scoreboard.js";
import { type Difference, pairedDifference } from "../../../results/statistics/difference.js";
import { findMetric } from "../../../results/statistics/metrics.js";
import { metrics } from "../grading/metrics.js";
import { type DetectionRow, isCorrect, isPositive, lenses } from "../grading/row.js";
import { detectionScoreboard } from "../grading/scoreboard.js";

/** Main minus one ablation, for one contestant. */
export type AblationDelta = {
  main_run_id: string;
  ablation_run_id: string;
  mode: string;
  model: string | null;
  /** The cases that both have. */
  case_count: number;
  /** By figure. `a` is the ablation's value and `b` is main's. */
  figures: Record<string, Difference>;
};

function rate(name: string, read: (row: DetectionRow) => number | boolean | null): Metric<DetectionRow> {
  return rateMetric({ name, label: name, better: "higher" }, read);
}

function firstPassF1(lens: (typeof lenses)[number]): Metric<DetectionRow> {
  const name = `per_${lens}_f1` as const;
  return rate(name, (row) => (row.unit_first_pass_valid ? row[name] : null));
}

// First SOCBench's figures, which count only first-pass valid attempts, as in `scoring`.
// Then the headline figures, which count all attempts.
const figures = [
  ...lenses.map(firstPassF1),
  rate("verdict_accuracy", (row) => (row.unit_first_pass_valid ? isCorrect(row) : null)),
  rate("verdict_coverage_adjusted_recall", (row) =>
    isPositive(row) ? row.unit_first_pass_valid && isCorrect(row) : null,
  ),
  metrics.validRate,
  metrics.mcc,
  metrics.flowF1Mixed,
];

export function ablationDelta(main: Entrant<DetectionRow>, ablated: Entrant<DetectionRow>): AblationDelta {
  const cases = commonCases([main, ablated]);
  const sides = [onCases(ablated, cases).rows, onCases(main, cases).rows] as const;
  const caseCount = casesOf(sides[0]).size;
  const cost = findMetric(detectionScoreboard, "cost_usd");
  const totalCost: Metric<DetectionRow> = {
    ...cost,
    value(tally) {
      const perCase = cost.value(tally);
      return perCase === null ? null : perCase * caseCount;
    },
  };
  const differences = [...figures, totalCost].map((metric) => {
    return [metric.name, pairedDifference(detectionScoreboard, metric, sides)] as const;
  });
  return {
    main_run_id: main.run.metadata.run_id,
    ablation_run_id: ablated.run.metadata.run_id,
    mode: main.run.metadata.mode,
    model: main.model,
    case_count: caseCount,
    figures: Object.fromEntries(differences),
  };
}
