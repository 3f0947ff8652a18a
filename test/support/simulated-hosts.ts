import {
  type GradedRow,
  type Metric,
  measure,
  rateMetric,
  type Scoreboard,
  type Weighted,
} from "../../src/results/scoreboard.js";
import { pairedDifference } from "../../src/results/statistics/difference.js";
import { estimate } from "../../src/results/statistics/estimate.js";
import { Random } from "../../src/support/random.js";

export type ToyRow = GradedRow & { host: string; positive: boolean; flagged: boolean };

const mcc: Metric<ToyRow> = {
  name: "mcc",
  label: "MCC",
  better: "higher",
  range: [-1, 1],
  isRate: false,
  tally(rows) {
    const counts = [0, 0, 0, 0];
    for (const { positive, flagged, weight } of rows) {
      const cell = 2 * Number(positive) + Number(flagged);
      counts[cell] = (counts[cell] ?? 0) + weight;
    }
    return counts;
  },
  value([tn = 0, fp = 0, fn = 0, tp = 0]) {
    if (tp + fn === 0 || tn + fp === 0) return null;
    return (tp * tn - fp * fn) / Math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) || 0;
  },
};

/** The least of a track: the statistics must need no more. */
export const toyScoreboard: Scoreboard<ToyRow> = {
  metrics: [
    mcc,
    rateMetric({ name: "recall", label: "Recall", better: "higher" }, (row) =>
      row.positive ? row.flagged : null,
    ),
    rateMetric({ name: "fpr", label: "False alarms", better: "lower" }, (row) =>
      row.positive ? null : row.flagged,
    ),
  ],
  headline: ["mcc", "recall", "fpr"],
  clusters: { unit: { of: (row) => row.case_id }, host: { of: (row) => row.host } },
  defaultCluster: "host",
  caseNoun: "unit",
  isPositive: (row) => row.positive,
  succeeded: (row) => row.positive === row.flagged,
  bulkyKeys: [],
  score: () => ({}),
};

export function toyRow(
  id: string,
  host: string,
  positive: boolean,
  flagged: boolean,
): Weighted<ToyRow> {
  return {
    rendering_id: id,
    case_id: id,
    eval_unit_id: id,
    provider: "toy",
    persona: "analyst",
    repeat: 0,
    outcome: "answered",
    cost_usd: 0.01,
    wall_time_ms: 100,
    unit_first_pass_valid: true,
    weight: 1,
    host,
    positive,
    flagged,
  };
}

export interface World {
  /** Every other one is infected, and four in five of its units are positive. */
  hosts: number;
  /** The deviation of the logarithm of a host's number of units, whose median is 10. */
  sizeSigma: number;
  /** The median host's share of wrong verdicts. */
  errorRate: number;
  /** The deviation between hosts of the log-odds of a wrong verdict: what correlates errors within a host. */
  errorSigma: number;
}

export const usualWorld: World = { hosts: 40, sizeSigma: 1, errorRate: 0.15, errorSigma: 1 };

/** Two equally good contestants on the same units, each with hosts of its own that it finds hard. */
function drawContestants(world: World, random: Random): [Weighted<ToyRow>[], Weighted<ToyRow>[]] {
  const sides: [Weighted<ToyRow>[], Weighted<ToyRow>[]] = [[], []];
  for (let host = 0; host < world.hosts; host++) {
    const size = Math.ceil(random.logNormal(10, world.sizeSigma));
    const gold = Array.from({ length: size }, () => host % 2 === 0 && random.chance(0.8));
    for (const rows of sides) {
      const odds = random.logNormal(world.errorRate / (1 - world.errorRate), world.errorSigma);
      for (const positive of gold) {
        rows.push(
          toyRow(
            String(rows.length),
            String(host),
            positive,
            positive !== random.chance(odds / (1 + odds)),
          ),
        );
      }
    }
  }
  return sides;
}

/** For each metric: how often its interval holds the value that 20,000 hosts give. */
export function coverage(world: World, samples: number, method = estimate<ToyRow>): number[] {
  const random = new Random("coverage");
  const [population] = drawContestants({ ...world, hosts: 20_000 }, random);
  const truths = toyScoreboard.metrics.map((metric) => measure(metric, population) ?? Number.NaN);
  return shareOfSamples(world, samples, random, ([rows], metric, index) => {
    const { low, high } = method(toyScoreboard, metric, rows);
    const truth = truths[index] ?? Number.NaN;
    return low !== null && high !== null && low <= truth && truth <= high;
  });
}

/** For each metric: how often a difference that isn't there is called significant. */
export function falseDiscoveries(world: World, samples: number, cluster = "host"): number[] {
  const isFound: Check = (sides, metric) =>
    pairedDifference(toyScoreboard, metric, sides, cluster).significant;
  return shareOfSamples(world, samples, new Random("false discoveries"), isFound);
}

type Check = (
  sides: ReturnType<typeof drawContestants>,
  metric: Metric<ToyRow>,
  index: number,
) => boolean;

function shareOfSamples(world: World, samples: number, random: Random, check: Check): number[] {
  const results = Array.from({ length: samples }, () => {
    const sides = drawContestants(world, random);
    return toyScoreboard.metrics.map((metric, index) => check(sides, metric, index));
  });
  return toyScoreboard.metrics.map(
    (_, index) => results.filter((result) => result[index]).length / samples,
  );
}
