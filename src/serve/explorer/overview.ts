import { requireSameData } from "../../results/leaderboard/entrants.js";
import { commonMetrics } from "../../results/statistics/metrics.js";
import { unique } from "../../support/collections.js";
import type { Overview } from "./api.js";
import type { RunStore, Runs } from "./run-store.js";
import { slicesOf, trackOf } from "./track-of-run.js";

export async function overviewOf(store: RunStore, runs: Runs): Promise<Overview> {
  requireSameData(runs);
  const { name, command, scoreboard, display } = trackOf(runs[0]);
  const contestants = runs.flatMap(({ metadata }) => metadata.contestants);
  const metrics = [...scoreboard.metrics, ...commonMetrics];
  const digests = await Promise.all(runs.map((run) => store.digest(run)));
  return {
    runs: await Promise.all(runs.map((run) => store.card(run))),
    track: name,
    command,
    case_noun: scoreboard.caseNoun,
    contestants: [
      ...new Map(contestants.map(({ id, kind, model }) => [id, { id, kind, model }])).values(),
    ],
    slices: slicesOf(display).map(({ name, label, metric }) => ({ name, label, metric })),
    metrics: [
      ...new Map(
        metrics.map(({ name, label, better }) => [name, { name, label, better }]),
      ).values(),
    ],
    clusters: Object.keys(scoreboard.clusters),
    default_cluster: scoreboard.defaultCluster,
    tabs: display.tabs,
    words: display.words,
    flags: display.flags,
    caveats: unique(runs.flatMap(({ metadata }) => metadata.caveats)),
    warnings: digests.flatMap((digest) => digest?.warnings ?? []),
  };
}
