import { type Metric, rateMetric } from "../results/scoreboard.js";
import { UserError } from "../support/errors.js";

/** `rateMetric` for a plugin. Its interval and its test hold only for values from 0 to 1, so others are refused. */
export function checkedRateMetric<Row>(
  ...[described, read]: Parameters<typeof rateMetric<Row>>
): Metric<Row> {
  return rateMetric(described, (row: Row) => {
    const value = read(row);
    const isRate =
      typeof value === "boolean" || (typeof value === "number" && value >= 0 && value <= 1);
    if (isRate || value === null) return value;
    throw new UserError(
      `The metric ${described.name} gave ${value} for a row: give a number from 0 to 1, or null to leave the row out.`,
    );
  });
}
