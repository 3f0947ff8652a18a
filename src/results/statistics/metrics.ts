import { unknownName } from "../../support/suggest.js";
import {
  type GradedRow,
  type Metric,
  rateMetric,
  type Scoreboard,
  weightOf,
} from "../scoreboard.js";

const validRate = rateMetric<GradedRow>(
  { name: "first_pass_valid_rate", label: "Valid", better: "higher" },
  (row) => row.unit_first_pass_valid,
);

/** The mean cost of a case. It has no value if the cost of any is unknown. */
const cost: Metric<GradedRow> = {
  name: "cost_usd",
  label: "Cost",
  better: "lower",
  range: [0, Number.POSITIVE_INFINITY],
  isRate: false,
  tally: (rows) => [
    rows.reduce((total, row) => total + (row.cost_usd ?? 0) * row.weight, 0),
    weightOf(rows),
    weightOf(rows, (row) => row.cost_usd === null),
  ],
  value([total = 0, cases = 0, unknown = 0]) {
    return cases === 0 || unknown > 0 ? null : total / cases;
  },
};

/** What every track has, whether or not its scoreboard lists it. */
export const commonMetrics = [validRate, cost];

export function findMetric<Row extends GradedRow>(
  scoreboard: Scoreboard<Row>,
  name: string,
): Metric<Row> {
  const known = [...scoreboard.metrics, ...commonMetrics];
  const metric = known.find((candidate) => candidate.name === name);
  if (!metric) {
    throw unknownName("metric", name, [...new Set(known.map((candidate) => candidate.name))]);
  }
  return metric;
}

export function headlineMetrics<Row extends GradedRow>(scoreboard: Scoreboard<Row>): Metric<Row>[] {
  return scoreboard.headline.map((name) => findMetric(scoreboard, name));
}
