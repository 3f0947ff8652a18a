import { UserError } from "../../support/errors.js";
import type { GradedRow, Metric, Scoreboard } from "../scoreboard.js";
import { type Difference, gainOf } from "../statistics/difference.js";
import type { Estimate } from "../statistics/estimate.js";
import { findMetric } from "../statistics/metrics.js";
import { fixed, interval, signed } from "../wording.js";

export type Judgement = { verdict: "pass" | "fail" | "too_little_evidence"; reason: string };

export interface Requirement<Row> {
  text: string;
  metric: Metric<Row>;
  isMetBy(value: number): boolean;
}

const relations: Record<string, (value: number, threshold: number) => boolean> = {
  ">=": (value, threshold) => value >= threshold,
  "<=": (value, threshold) => value <= threshold,
  ">": (value, threshold) => value > threshold,
  "<": (value, threshold) => value < threshold,
};

/** Reads a threshold such as `mcc>=0.8`. */
export function parseRequirement<Row extends GradedRow>(
  scoreboard: Scoreboard<Row>,
  text: string,
): Requirement<Row> {
  const [, name = "", sign = "", figure] = /^\s*([\w.]+)\s*([<>]=?)\s*(\S+)\s*$/.exec(text) ?? [];
  const relation = relations[sign];
  const threshold = Number(figure);
  if (!relation || !Number.isFinite(threshold)) {
    const example = `${scoreboard.headline[0]}>=0.8`;
    throw new UserError(
      `Can't read --require "${text}": give a metric, >= or <=, and a number, in quotes: '${example}'.`,
    );
  }
  const metric = findMetric(scoreboard, name);
  const [lowest, highest] = metric.range;
  if (threshold < lowest || threshold > highest) {
    const range = Number.isFinite(highest)
      ? `from ${lowest} to ${highest}`
      : `of ${lowest} or more`;
    throw new UserError(
      `--require "${text}" is outside the range of ${name}: give a number ${range}.`,
    );
  }
  return {
    text: `${name}${sign}${figure}`,
    metric,
    isMetBy: (value) => relation(value, threshold),
  };
}

/** A pass needs the whole interval on the right side of the threshold, and a fail the whole of it on the wrong one. */
export function judgeRequirement(
  { isMetBy }: Pick<Requirement<never>, "isMetBy">,
  figure: Estimate,
): Judgement {
  const { value, low, high } = figure;
  if (value === null)
    return { verdict: "too_little_evidence", reason: "these cases give no such figure" };
  const seen = `${fixed(value)} (${interval(figure)})`;
  if (low === null || high === null) return { verdict: "too_little_evidence", reason: seen };
  if (isMetBy(low) && isMetBy(high)) return { verdict: "pass", reason: seen };
  if (!isMetBy(low) && !isMetBy(high)) return { verdict: "fail", reason: seen };
  return { verdict: "too_little_evidence", reason: `${seen} lies on both sides of the threshold` };
}

/** A drop that isn't significant passes only if the sample could have shown one. */
export function judgeDrop(
  metric: Pick<Metric<never>, "better">,
  difference: Difference,
): Judgement {
  const { value, p_value, significant, rough, cluster } = difference;
  if (value === null)
    return { verdict: "too_little_evidence", reason: "their common cases give no such figure" };
  const seen = `B - A is ${signed(value)}`;
  if (p_value === null)
    return { verdict: "too_little_evidence", reason: `${seen}, which hangs on one ${cluster}` };
  const tested = `${seen} (${interval(difference, signed)}, p = ${fixed(p_value)})`;
  if (gainOf(metric, value) >= 0) return { verdict: "pass", reason: tested };
  if (significant) return { verdict: "fail", reason: tested };
  if (rough)
    return {
      verdict: "too_little_evidence",
      reason: `${tested}, on too few ${cluster}s to rule out a drop`,
    };
  return { verdict: "pass", reason: `${tested}, which is not significant` };
}

/** The attempts that are missing could be the ones that fail. */
export function unlessIncomplete(judgement: Judgement, missingAttempts: number): Judgement {
  if (judgement.verdict !== "pass" || missingAttempts === 0) return judgement;
  return {
    verdict: "too_little_evidence",
    reason: `${judgement.reason}, but the run is incomplete`,
  };
}
