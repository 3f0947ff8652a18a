import type { Config } from "../../../../config/schema.js";
import { buildLeaderboard, type LeaderboardEntry } from "../../../../results/leaderboard/build.js";
import { playRun } from "../../../../results/play-run.js";
import type { Estimate } from "../../../../results/statistics/estimate.js";
import { IncompleteError } from "../../../../support/errors.js";
import type { JobOptions } from "../../../../support/log.js";
import { withScratch } from "../../../../support/scratch.js";
import { metrics } from "../../grading/metrics.js";
import { detectionScoreboard } from "../../grading/scoreboard.js";
import type { DetectionRequest } from "../../options.js";
import { detectionTrack } from "../../track.js";
import type { StoredIndex } from "../../truth/manifest.js";

/** By contestant id, then by metric. A figure that the data can't give is absent. */
type Scores = Record<string, Record<string, Estimate>>;

export type References = {
  /** Every scorable unit, or the `full` sample of a large corpus. */
  played: { mode: "all" | "full"; unit_count: number };
  floors: Scores;
  /** The oracle under each persona. */
  ceiling: Scores;
};

export const auditMetrics = [
  metrics.mcc,
  metrics.flowF1Positive,
  metrics.flowF1Mixed,
  metrics.fpr,
  metrics.hostRecall,
];

const mostUnitsToPlay = 3000;

/** Plays the oracle and the floors in a real run, in a temporary folder. */
export async function playReferences(
  config: Config,
  index: StoredIndex,
  scorableUnits: number,
  { onProgress, signal }: JobOptions,
): Promise<References> {
  const mode = scorableUnits > mostUnitsToPlay ? "full" : "all";
  return withScratch(async (scratch) => {
    const scratchConfig = { ...config, paths: { ...config.paths, runs_root: scratch } };
    const request: DetectionRequest = { datasetHash: index.path, providers: ["oracle"], mode };
    const run = await playRun(detectionTrack, scratchConfig, request, { onProgress, signal });
    if (!run.summary.complete) {
      throw new IncompleteError("The audit was stopped before its end: start it again.");
    }
    const headline = auditMetrics.map(({ name }) => name);
    const scoreboard = { ...detectionScoreboard, headline };
    const { entries, case_count } = await buildLeaderboard(scoreboard, [run]);
    const scoresOf = (section: LeaderboardEntry["section"]): Scores => {
      const inSection = entries.filter((entry) => entry.section === section);
      return Object.fromEntries(inSection.map(({ id, scores }) => [id, scores]));
    };
    return {
      played: { mode, unit_count: case_count },
      floors: scoresOf("floor"),
      ceiling: scoresOf("ceiling"),
    };
  });
}
