import type { Config } from "../../../config/schema.js";
import { fixed } from "../../../results/wording.js";
import type { JobOptions } from "../../../support/log.js";
import { findEpisodeSet } from "../episodes/episode-set.js";
import { figures } from "../grading/scoring.js";
import type { LabelledEpisode } from "../truth/answer-key.js";
import { readLabelledEpisodes } from "../truth/read-keys.js";
import { type EpisodeWords, type Probes, probe, wordsOfEpisode } from "./probes.js";
import { tryContestants } from "./trial.js";

export const floorNames = ["do_nothing", "always_true_positive", "cite_everything"];

/** What a set must stay within to tell contestants apart. */
export const limits = { floorSolved: 0.05, alertWords: 0.55, logWords: 0.65, commonestCause: 0.4 };

export interface Findings {
  /** The track's figures, by scripted contestant, from the ceiling down. */
  contestants: Record<string, Record<string, number | null>>;
  probes: Probes;
  warnings: string[];
}

export interface EpisodeAudit extends Findings {
  format_version: number;
  set_hash: string;
  episode_count: number;
  caveats: string[];
}

/** Says whether a set can tell contestants apart. It calls no model and writes no run. */
export async function auditEpisodeSet(
  config: Config,
  reference: string,
  job: JobOptions = {},
): Promise<EpisodeAudit> {
  const set = findEpisodeSet(config, reference);
  const { set_hash, episode_count, caveats } = set.manifest;
  const findings = await auditEpisodes(config, readLabelledEpisodes(set), (done) => {
    job.signal?.throwIfAborted();
    job.onProgress?.({ done, total: episode_count });
  });
  return { format_version: 1, set_hash, episode_count, ...findings, caveats };
}

export async function auditEpisodes(
  config: Config,
  episodes: Iterable<LabelledEpisode>,
  onEpisode?: (done: number) => void,
): Promise<Findings> {
  const wordsByEpisode: EpisodeWords[] = [];
  function* sampled(): Generator<LabelledEpisode> {
    for (const labelled of episodes) {
      yield labelled;
      wordsByEpisode.push(wordsOfEpisode(labelled));
      onEpisode?.(wordsByEpisode.length);
    }
  }
  const providers = ["oracle", "mock", "classical", ...floorNames];
  const rows = await tryContestants(config, sampled(), providers);
  const byContestant = Object.entries(rows).map(([name, own]) => [name, figures(own)] as const);
  const contestants = Object.fromEntries(byContestant);
  const probes = probe(wordsByEpisode);
  return { contestants, probes, warnings: auditWarnings(contestants, probes) };
}

function auditWarnings(contestants: Findings["contestants"], probes: Probes): string[] {
  const over = (
    value: number | null | undefined,
    limit: number,
    says: (figure: string) => string,
  ): string[] => (typeof value === "number" && value > limit ? [says(fixed(value))] : []);
  const ceiling = contestants.oracle?.solved_rate ?? null;
  return [
    ...(ceiling === null ? ["The keys lack some gold, so no attempt can count as solved."] : []),
    ...(ceiling !== null && ceiling < 1
      ? [
          `The oracle solves only ${fixed(ceiling)}: some keys can't be met through the tools within the budget.`,
        ]
      : []),
    ...floorNames.flatMap((name) =>
      over(
        contestants[name]?.solved_rate,
        limits.floorSolved,
        (share) => `The floor ${name} solves ${share}.`,
      ),
    ),
    ...over(
      probes.commonest_verdict_accuracy,
      limits.logWords,
      (share) => `One answer to every alert gets ${share} of the verdicts.`,
    ),
    ...over(
      probes.alert_words_verdict_accuracy,
      limits.alertWords,
      (share) =>
        `The alert's words alone get ${share} of the verdicts, so a right one shows no investigation.`,
    ),
    ...over(
      probes.log_words_verdict_accuracy,
      limits.logWords,
      (share) =>
        `Counting the log's words gets ${share} of the verdicts, without connecting any facts.`,
    ),
    ...over(
      probes.nearby_words_verdict_accuracy,
      limits.logWords,
      (share) =>
        `The words logged for the alert's host and account get ${share} of the verdicts: judge a model that was trained on such episodes by its root causes.`,
    ),
    ...over(
      probes.commonest_root_cause_accuracy,
      limits.commonestCause,
      (share) =>
        `Each scenario's commonest root cause fits ${share} of the episodes: use more episodes or causes.`,
    ),
  ];
}
