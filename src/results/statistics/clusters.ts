import { groupBy } from "../../support/collections.js";
import { round, sum } from "../../support/numbers.js";
import { unknownName } from "../../support/suggest.js";
import {
  type GradedRow,
  type Metric,
  type Scoreboard,
  type Weighted,
  weightOf,
} from "../scoreboard.js";

/** What one cluster adds to a figure. */
export interface ClusterTally {
  tally: number[];
  /** The cases that the figure rests on: for a rate, those in its denominator. */
  weight: number;
  positiveWeight: number;
}

/** The clustering asked for, unless it would split the groups that the metric averages over. */
export function clusteringFor<Row extends GradedRow>(
  { clusters, defaultCluster }: Scoreboard<Row>,
  metric: Pick<Metric<Row>, "finestCluster" | "ownClusters">,
  asked = defaultCluster,
): { name: string; of(row: Row): string } {
  const names = Object.keys(clusters);
  if (!names.includes(asked)) throw unknownName("cluster", asked, names);
  const { finestCluster = asked } = metric;
  const name = names.indexOf(finestCluster) > names.indexOf(asked) ? finestCluster : asked;
  return {
    name: metric.ownClusters?.name ?? name,
    of: (clusters[name] as { of(row: Row): string }).of,
  };
}

/**
 * By cluster key.
 * A cluster that adds nothing to the figure, as a clean host to recall, is left out.
 */
export function tallyClusters<Row extends GradedRow>(
  scoreboard: Scoreboard<Row>,
  metric: Metric<Row>,
  rows: readonly Weighted<Row>[],
  clusterOf: (row: Row) => string,
): Map<string, ClusterTally> {
  const tallies = new Map<string, ClusterTally>();
  for (const [key, group] of metric.ownClusters?.split(rows) ?? groupBy(rows, clusterOf)) {
    const tally = metric.tally(group);
    const weight = metric.isRate ? (tally[1] ?? 0) : weightOf(group);
    if (weight > 0) {
      tallies.set(key, { tally, weight, positiveWeight: weightOf(group, scoreboard.isPositive) });
    }
  }
  return tallies;
}

export function addTallies(tallies: readonly (readonly number[])[]): number[] {
  const total: number[] = [];
  for (const tally of tallies) {
    for (let i = 0; i < tally.length; i++) total[i] = (total[i] ?? 0) + (tally[i] ?? 0);
  }
  return total;
}

/** Kish's effective number: how many equal clusters would carry as much as these unequal ones. */
export function effectiveCount(weights: readonly number[]): number {
  const squares = sum(weights.map((weight) => weight ** 2));
  return squares === 0 ? 0 : round(sum(weights) ** 2 / squares, 6);
}

/** How much independent evidence a figure rests on. */
export type Evidence = {
  /** The name of the clustering that the interval respects. */
  cluster: string;
  clusters: number;
  effective_clusters: number;
  /**
   * Whether there are too few clusters, in all or of one class, for the interval to be reliable.
   */
  rough: boolean;
};

const enoughClusters = 10;
const enoughOfEachClass = 5;

type Weights = readonly Omit<ClusterTally, "tally">[];
type Shape = Pick<Metric<never>, "isRate" | "range">;

export function weighEvidence(cluster: string, clusters: Weights, metric: Shape): Evidence {
  const effective = effectiveCount(clusters.map(({ weight }) => weight));
  const rough = effective < enoughClusters || fewestEffective(clusters, metric) < enoughOfEachClass;
  return { cluster, clusters: clusters.length, effective_clusters: effective, rough };
}

/**
 * The effective clusters of the scarcer class, for a score such as MCC that needs both.
 * Else those of all cases.
 */
export function fewestEffective(clusters: Weights, { isRate, range }: Shape): number {
  const all = effectiveCount(clusters.map(({ weight }) => weight));
  if (isRate || !Number.isFinite(range[1])) return all;
  const positive = effectiveCount(clusters.map(({ positiveWeight }) => positiveWeight));
  const negativeWeights = clusters.map(({ weight, positiveWeight }) => weight - positiveWeight);
  const negative = effectiveCount(negativeWeights);
  return Math.min(all, positive || all, negative || all);
}
