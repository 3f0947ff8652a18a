import type { StoredRun } from "../../engine/run/metadata.js";
import { unique } from "../../support/collections.js";
import { caveatsOf } from "../leaderboard/caveats.js";
import {
  casesOf,
  commonCases,
  type Entrant,
  onCases,
  requireSameData,
} from "../leaderboard/entrants.js";
import type { Column } from "../leaderboard/leaderboard.js";
import type { GradedRow, Metric, Scoreboard } from "../scoreboard.js";
import { clusteringFor } from "../statistics/clusters.js";
import { type Difference, pairedDifference } from "../statistics/difference.js";
import { estimate } from "../statistics/estimate.js";
import { commonMetrics, findMetric } from "../statistics/metrics.js";
import {
  type Judgement,
  judgeDrop,
  judgeRequirement,
  parseRequirement,
  unlessIncomplete,
} from "./gates.js";
import { candidatesOf, pairUp, readSide, type Side } from "./sides.js";

export interface CompareOptions {
  cluster?: string;
  /** Metrics on which B must not be significantly worse than A. */
  failIfWorse?: readonly string[];
  /** Thresholds that B must meet, such as `mcc>=0.8`. */
  require?: readonly string[];
}

export type ComparedContestant = {
  run_id: string;
  contestant: string;
  ablation: string;
  cases_played: number;
};

export type PairComparison = {
  a: ComparedContestant;
  b: ComparedContestant;
  /** The cases that both have. */
  case_count: number;
  /** By metric: B minus A. */
  metrics: Record<string, Difference>;
};

export type Gate = {
  gate: "fail_if_worse" | "require";
  rule: string;
  contestant: string;
} & Judgement;

export type Comparison = {
  format_version: number;
  track: string;
  dataset_hash: string;
  case_noun: string;
  cluster: string;
  columns: Column[];
  pairs: PairComparison[];
  /** Contestants that one side has and the other lacks. */
  unpaired: ComparedContestant[];
  gates: Gate[];
  /** Whether every gate gave a pass. */
  passed: boolean;
  caveats: string[];
};

/** The contestants of two sides, and the pairs that they make, each cut to its common cases. */
export interface Matchup<Row> {
  runs: [a: StoredRun, b: StoredRun];
  a: Entrant<Row>[];
  b: Entrant<Row>[];
  pairs: { whole: [Entrant<Row>, Entrant<Row>]; common: [Entrant<Row>, Entrant<Row>] }[];
}

/** Compares B, the candidate, with A, the baseline. */
export async function compareRuns<Row extends GradedRow>(
  scoreboard: Scoreboard<Row>,
  sides: readonly [a: Side, b: Side],
  options: CompareOptions = {},
): Promise<Comparison> {
  return compareMatchup(scoreboard, await readMatchup(scoreboard, sides), options);
}

export async function readMatchup<Row extends GradedRow>(
  scoreboard: Scoreboard<Row>,
  [sideA, sideB]: readonly [a: Side, b: Side],
): Promise<Matchup<Row>> {
  requireSameData([sideA.run, sideB.run]);
  const [a, b] = await Promise.all([readSide(scoreboard, sideA), readSide(scoreboard, sideB)]);
  const pairs = pairUp(a, b).map((whole): Matchup<Row>["pairs"][number] => {
    const cases = commonCases(whole);
    return { whole, common: [onCases(whole[0], cases), onCases(whole[1], cases)] };
  });
  return { runs: [sideA.run, sideB.run], a, b, pairs };
}

export function compareMatchup<Row extends GradedRow>(
  scoreboard: Scoreboard<Row>,
  { runs, a, b, pairs }: Matchup<Row>,
  { cluster, failIfWorse = [], require = [] }: CompareOptions = {},
): Comparison {
  const requirements = require.map((text) => parseRequirement(scoreboard, text));
  const names = [
    ...scoreboard.headline,
    ...failIfWorse,
    ...requirements.map(({ metric }) => metric.name),
  ];
  const metrics = unique([...names, ...commonMetrics.map(({ name }) => name)]).map((n) =>
    findMetric(scoreboard, n),
  );
  const candidates = candidatesOf(b);
  const gates: Gate[] = [];

  const compared = pairs.map(({ whole: [first, second], common }): PairComparison => {
    const differences = metrics.map((metric): [Metric<Row>, Difference] => [
      metric,
      pairedDifference(scoreboard, metric, [common[0].rows, common[1].rows], cluster),
    ]);
    for (const [metric, difference] of differences) {
      if (!failIfWorse.includes(metric.name) || !candidates.includes(second)) continue;
      const judged = unlessIncomplete(
        judgeDrop(metric, difference),
        first.missingAttempts + second.missingAttempts,
      );
      gates.push({ gate: "fail_if_worse", rule: metric.name, contestant: second.id, ...judged });
    }
    return {
      a: describe(first),
      b: describe(second),
      case_count: casesOf(common[0].rows).size,
      metrics: Object.fromEntries(differences.map(([{ name }, difference]) => [name, difference])),
    };
  });
  for (const requirement of requirements) {
    for (const { id, rows, missingAttempts } of candidates) {
      const judged = judgeRequirement(
        requirement,
        estimate(scoreboard, requirement.metric, rows, cluster),
      );
      gates.push({
        gate: "require",
        rule: requirement.text,
        contestant: id,
        ...unlessIncomplete(judged, missingAttempts),
      });
    }
  }

  const everyone = [...a, ...b];
  const { metadata } = runs[0];
  return {
    format_version: 1,
    track: metadata.track,
    dataset_hash: metadata.dataset_hash,
    case_noun: scoreboard.caseNoun,
    cluster: clusteringFor(scoreboard, {}, cluster).name,
    columns: metrics.map(({ name, label, better }) => ({ name, label, better })),
    pairs: compared,
    unpaired: everyone
      .filter((one) => !pairs.some(({ whole }) => whole.includes(one)))
      .map(describe),
    gates,
    passed: gates.every(({ verdict }) => verdict === "pass"),
    caveats: caveatsOf(runs, everyone, scoreboard),
  };
}

function describe<Row extends GradedRow>({ run, id, rows }: Entrant<Row>): ComparedContestant {
  const { run_id, ablation } = run.metadata;
  return { run_id, contestant: id, ablation, cases_played: casesOf(rows).size };
}
