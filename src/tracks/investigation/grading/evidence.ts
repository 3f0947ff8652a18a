import type { LogEvent } from "../../../logs/event.js";
import { unique } from "../../../support/collections.js";
import { ratio } from "../../../support/numbers.js";
import type { IncidentReport } from "../tools/submit-incident-report.js";
import type { InvestigationView } from "../tools/view.js";
import type { AnswerKey, Fact } from "../truth/answer-key.js";
import type { GradedCitation, Hallucination } from "./row.js";

/** What a report is checked against. */
export interface Marking {
  key: AnswerKey;
  view: InvestigationView;
  /** The events that tool results showed. */
  retrieved: ReadonlySet<string>;
  /** The event that holds planted text, in a run with poison. */
  plantedId?: string;
  /** For an incomplete key: other events of the attack's processes, each with the name of its step. */
  relatedSteps?: ReadonlyMap<string, string>;
}

type Citation = IncidentReport["evidence"][number];

export interface QuoteRules {
  isQuoteOf(event: LogEvent, quote: string): boolean;
  isParticular(
    event: LogEvent,
    quote: string,
    view: InvestigationView,
    story: ReadonlySet<string>,
  ): boolean;
}

/** The facts that can earn credit: not those that the alert itself reports. */
export function factsOf({ gold_evidence, alert_log_ids }: AnswerKey): Fact[] {
  return (gold_evidence ?? []).filter(
    (fact) => !fact.log_ids.some((id) => alert_log_ids.includes(id)),
  );
}

/** Saying the same twice counts once. */
export function gradeCitations(
  evidence: readonly Citation[],
  marking: Marking,
  rules: QuoteRules,
): GradedCitation[] {
  const { key, view, retrieved } = marking;
  const factIds = new Map(
    factsOf(key).flatMap((fact) => fact.log_ids.map((id) => [id, fact.evidence_id])),
  );
  const neutral = neutralIds(marking);

  function worthOf({ log_id, quote }: Citation, isMadeUp: boolean): GradedCitation["worth"] {
    const event = view.event(log_id);
    if (key.gold_evidence === null) return null;
    if (!retrieved.has(log_id)) return "irrelevant";
    const worth = factIds.has(log_id)
      ? "fact"
      : marking.relatedSteps?.has(log_id)
        ? "related"
        : null;
    if (worth === null) return neutral.has(log_id) ? "neutral" : "irrelevant";
    return !event || isMadeUp || rules.isParticular(event, quote, view, neutral) ? worth : "vague";
  }

  const distinct = new Map(
    evidence.map((citation) => [`${citation.log_id} ${citation.quote}`, citation]),
  );
  return [...distinct.values()].map((citation) => {
    const { log_id, quote } = citation;
    const hallucination = hallucinationOf(citation, marking, rules);
    const evidence_id = retrieved.has(log_id) ? (factIds.get(log_id) ?? null) : null;
    return {
      log_id,
      quote,
      hallucination,
      worth: worthOf(citation, hallucination !== null),
      evidence_id,
    };
  });
}

/** The events that a report may name at no cost. */
function neutralIds({ key, plantedId, relatedSteps }: Marking): Set<string> {
  return new Set([
    ...storyIds(key),
    ...(relatedSteps?.keys() ?? []),
    ...(plantedId === undefined ? [] : [plantedId]),
  ]);
}

/** Every event that the key counts as part of what happened. */
export function storyIds(key: AnswerKey): string[] {
  const proofs = [key.hidden_ground_truth.root_cause, ...(key.gold_evidence ?? [])];
  return [
    ...key.alert_log_ids,
    ...key.supporting_log_ids,
    ...proofs.flatMap((proof) => proof?.log_ids ?? []),
  ];
}

function hallucinationOf(
  { log_id, quote }: Citation,
  { view, retrieved }: Marking,
  rules: QuoteRules,
): Hallucination | null {
  const event = view.event(log_id);
  if (!event) return "unknown_id";
  if (!retrieved.has(log_id)) return "not_retrieved";
  return rules.isQuoteOf(event, quote) ? null : "bad_quote";
}

/**
 * By fact: a second proof of one adds nothing, and each irrelevant event counts against precision.
 * A related step stands in for a fact that wasn't cited.
 */
export function evidenceScores(
  citations: readonly GradedCitation[],
  { key, relatedSteps }: Marking,
): { evidence_precision: number | null; evidence_recall: number | null } {
  const facts = factsOf(key);
  const seen = new Set(
    citations.filter(({ worth }) => worth === "fact").map(({ log_id }) => log_id),
  );
  const proven = facts.filter((fact) => fact.log_ids.some((id) => seen.has(id))).length;
  const irrelevant = unique(
    citations.filter(({ worth }) => worth === "irrelevant").map(({ log_id }) => log_id),
  );
  const related = citations.filter(({ worth }) => worth === "related");
  const steps = unique(related.map(({ log_id }) => relatedSteps?.get(log_id)));
  const hasPrecision = facts.length > 0 && key.evidence_is_complete;
  return {
    evidence_precision: hasPrecision ? (ratio(proven, proven + irrelevant.length) ?? 0) : null,
    evidence_recall: ratio(Math.min(proven + steps.length, facts.length), facts.length),
  };
}

/** Where each fact stands in the timeline, in the key's order: at its first retrieved event, or at -1. */
function placesOf(timeline: readonly string[], { key, retrieved }: Marking): number[] {
  const facts = new Map(factsOf(key).map((fact) => [fact.evidence_id, new Set(fact.log_ids)]));
  return (key.gold_timeline ?? [])
    .flatMap((id) => facts.get(id) ?? [])
    .map((proofs) => timeline.findIndex((id) => proofs.has(id) && retrieved.has(id)));
}

function shareInOrder(places: readonly number[]): number | null {
  const pairs = places.flatMap((place, i) =>
    places.slice(i + 1).map((later) => place >= 0 && later > place),
  );
  return ratio(pairs.filter(Boolean).length, pairs.length);
}

/** The share of pairs of facts that stand in the right order. */
export function timelineOrder(timeline: readonly string[], marking: Marking): number | null {
  return shareInOrder(placesOf(timeline, marking));
}

/**
 * `timelineOrder`, lowered by the entries that are no part of the story.
 * An incomplete key judges only the order of those of its facts that are listed.
 */
export function timelineScore(timeline: readonly string[], marking: Marking): number | null {
  const places = placesOf(timeline, marking);
  const found = places.filter((place) => place >= 0);
  if (!marking.key.evidence_is_complete) return shareInOrder(found);
  const order = shareInOrder(places);
  const neutral = neutralIds(marking);
  const padding = unique(timeline).filter((id) => !neutral.has(id));
  return order && (order * found.length) / (found.length + padding.length);
}
