import { mean, quantile } from "../../support/numbers.js";

/** The gaps between the starts of flows, in seconds. Null where there are too few flows to say. */
export type Rhythm = Record<
  "gap_median" | "gap_mean" | "gap_min" | "gap_max" | "gap_variation" | "regular_share",
  number | null
>;

const regularWithin = 0.25;

/** The times must be in ascending order. */
export function rhythmOf(times: readonly number[]): Rhythm {
  const gaps = times.slice(1).map((time, i) => time - (times[i] ?? time));
  gaps.sort((a, b) => a - b);
  const average = mean(gaps);
  const median = quantile(gaps, 0.5);
  const comparable = gaps.length >= 2 && average !== null && average > 0 && median !== null;
  const variance = comparable ? mean(gaps.map((gap) => (gap - average) ** 2)) : null;
  const brief = (value: number | null): number | null =>
    value === null ? null : Number(value.toPrecision(3));
  return {
    gap_median: brief(median),
    gap_mean: brief(average),
    gap_min: brief(quantile(gaps, 0)),
    gap_max: brief(quantile(gaps, 1)),
    gap_variation: comparable && variance !== null ? brief(Math.sqrt(variance) / average) : null,
    regular_share: comparable
      ? brief(mean(gaps.map((gap) => Number(Math.abs(gap - median) <= regularWithin * median))))
      : null,
  };
}
