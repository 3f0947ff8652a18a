import { type GradedRow, measure, type Scoreboard } from "../results/scoreboard.js";

/** By default every metric is a column, the first ranks, and cases are independent of each other. */
export function completeScoreboard<Row extends GradedRow>(
  declared: Pick<Scoreboard<Row>, "metrics" | "succeeded"> & Partial<Scoreboard<Row>>,
): Scoreboard<Row> {
  const { metrics, caseNoun = "case" } = declared;
  const clusters = declared.clusters ?? { [caseNoun]: { of: (row: Row) => row.case_id } };
  return {
    headline: metrics.map(({ name }) => name),
    defaultCluster: Object.keys(clusters).at(-1) ?? caseNoun,
    isPositive: () => true,
    hasOnlyPositives: declared.isPositive === undefined,
    bulkyKeys: [],
    score: (rows) =>
      Object.fromEntries(metrics.map((metric) => [metric.name, measure(metric, rows)])),
    ...declared,
    caseNoun,
    clusters,
  };
}
