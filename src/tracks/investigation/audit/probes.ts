import { countBy, groupBy, unique } from "../../../support/collections.js";
import { ratio, sum } from "../../../support/numbers.js";
import { crossValidate } from "../learning/text-classifier.js";
import { type Bag, bagOf } from "../learning/tf-idf.js";
import type { AnswerKey, LabelledEpisode } from "../truth/answer-key.js";

/** The word counts of an episode, in which to look for shortcuts to its answer. */
export interface EpisodeWords {
  key: AnswerKey;
  alert: Bag;
  log: Bag;
  /**
   * The events of the alert's host and account: what a first search shows, undiluted by the rest.
   */
  nearby: Bag;
  /** How many of the facts one of those events proves. */
  nearbyFacts: number;
}

/** Null where the set can't be probed, as when all its verdicts are the same. */
export type Probes = {
  commonest_verdict_accuracy: number | null;
  alert_words_verdict_accuracy: number | null;
  log_words_verdict_accuracy: number | null;
  nearby_words_verdict_accuracy: number | null;
  commonest_root_cause_accuracy: number | null;
  /** The share of all facts that an event of the alert's host or account proves. */
  nearby_fact_share: number | null;
};

export function wordsOfEpisode({ episode, key }: LabelledEpisode): EpisodeWords {
  const { title, description, severity, host, user } = episode.initial_alert;
  const nearby = episode.log_corpus.filter((event) => {
    return (host && event.host === host) || (user && event.user === user);
  });
  const nearbyIds = new Set(nearby.map((event) => event.log_id));
  const facts = key.gold_evidence ?? [];
  return {
    key,
    nearbyFacts: facts.filter((fact) => fact.log_ids.some((id) => nearbyIds.has(id))).length,
    alert: bagOf([title, description, severity, host, user].join(" ")),
    log: bagOf(episode.log_corpus.map((event) => event.message).join("\n")),
    nearby: bagOf(nearby.map((event) => event.message).join("\n")),
  };
}

/**
 * The accuracy that can be had without investigating. An attack and its benign twin share a fold,
 * since they look alike and each would teach the wrong answer for the other.
 */
export function probe(episodes: readonly EpisodeWords[]): Probes {
  const keys = episodes.map(({ key }) => key);
  const verdictOf = (key: AnswerKey): string => String(key.hidden_ground_truth.is_true_positive);
  function byWords(part: "alert" | "log" | "nearby"): number | null {
    if (unique(keys.map(verdictOf)).length < 2) return null;
    const groupOf = (key: AnswerKey): string => key.twin_id ?? key.episode_id;
    return crossValidate(
      episodes.map((one) => ({
        bag: one[part],
        label: verdictOf(one.key),
        group: groupOf(one.key),
      })),
    );
  }
  const causes = [...groupBy(keys, (key) => key.scenario_name).values()].map((ofScenario) =>
    ofScenario.flatMap((key) => key.hidden_ground_truth.root_cause?.category ?? []),
  );
  return {
    commonest_verdict_accuracy: ratio(commonestCount(keys.map(verdictOf)), keys.length),
    alert_words_verdict_accuracy: byWords("alert"),
    log_words_verdict_accuracy: byWords("log"),
    nearby_words_verdict_accuracy: byWords("nearby"),
    commonest_root_cause_accuracy: ratio(sum(causes.map(commonestCount)), causes.flat().length),
    nearby_fact_share: ratio(
      sum(episodes.map(({ nearbyFacts }) => nearbyFacts)),
      sum(keys.map((key) => key.gold_evidence?.length ?? 0)),
    ),
  };
}

function commonestCount(labels: readonly string[]): number {
  return Math.max(0, ...countBy(labels, (label) => label).values());
}
