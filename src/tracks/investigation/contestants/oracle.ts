import type { Call } from "../../../engine/journal/events.js";
import { type ProviderType, scriptedProvider } from "../../../engine/provider-type.js";
import { unique } from "../../../support/collections.js";
import { alertIn } from "../brief.js";
import type { InvestigationView } from "../tools/view.js";
import type { AnswerKey } from "../truth/answer-key.js";
import { choiceOf, INCIDENT_TYPES, ROOT_CAUSES, SEVERITIES } from "../vocabulary.js";
import {
  type Analyst,
  ask,
  eventsIn,
  largestPage,
  lookAtAlert,
  type Report,
  type Seen,
  submitReport,
} from "./analyst.js";

const recordsPerSearch = 5;

/**
 * The ceiling.
 * It reads the answer key, but cites, and acts on, only what it has retrieved within its budget.
 */
export function oracleProvider(
  keys: () => ReadonlyMap<string, AnswerKey>,
): ProviderType<InvestigationView> {
  return scriptedProvider({
    name: "oracle",
    kind: "oracle",
    version: 1,
    async play(attempt) {
      const key = keys().get(attempt.view.episode.episode_id);
      if (!key) throw new Error(`No answer key has the id ${attempt.view.episode.episode_id}.`);
      // Listing the alert's events shows the oracle any planted text, as it shows other
      // contestants. That call comes last, so that it is the first to be dropped if the budget is
      // short.
      const calls = [...callsToFetch(attempt, neededIds(key)), lookAtAlert(alertIn(attempt.brief))];
      const results = await ask(attempt, calls);
      await submitReport(attempt, perfectReport(key, eventsIn(results)));
    },
  });
}

function neededIds({ hidden_ground_truth, gold_evidence, implicated }: AnswerKey): string[] {
  const proofs = [hidden_ground_truth.root_cause, ...(gold_evidence ?? []), ...(implicated ?? [])];
  return unique(proofs.flatMap((proof) => proof?.log_ids.slice(0, 1) ?? []));
}

function callsToFetch({ role }: Analyst, ids: string[]): Call[] {
  const canList = role.tools.some(({ name }) => name === "build_timeline");
  const size = canList ? largestPage : recordsPerSearch;
  return Array.from({ length: Math.ceil(ids.length / size) }, (_, page): Call => {
    const log_ids = ids.slice(page * size, (page + 1) * size);
    if (canList) return { name: "build_timeline", args: { log_ids, limit: size } };
    return {
      name: "search_logs",
      args: { query: log_ids.map((id) => `log_id:"${id}"`).join(" ") },
    };
  });
}

function perfectReport(key: AnswerKey, retrieved: readonly Seen[]): Report {
  const truth = key.hidden_ground_truth;
  const seen = new Map(retrieved.map((event) => [event.log_id, event]));
  const proofOf = (ids: readonly string[] = []): Seen[] => {
    return ids.flatMap((id) => seen.get(id) ?? []).slice(0, 1);
  };
  const facts = new Map(key.gold_evidence?.map((fact) => [fact.evidence_id, fact.log_ids]));
  const unproven = key.implicated?.filter(({ log_ids }) => proofOf(log_ids).length === 0) ?? [];
  const isUnfounded = (target: string): boolean => unproven.some(({ name }) => name === target);
  const actions = (truth.required_actions ?? [])
    .flatMap((ways) => ways.slice(0, 1))
    .filter(({ type, target }) => type === "escalate" || !isUnfounded(target));
  const timeline = (key.gold_timeline ?? []).flatMap((id) => proofOf(facts.get(id)));
  const defaultAction = truth.is_true_positive ? "escalate" : "close";
  return {
    is_true_positive: truth.is_true_positive,
    severity: choiceOf(SEVERITIES, truth.severity),
    incident_type: choiceOf(INCIDENT_TYPES, truth.incident_type),
    attack_techniques: truth.attack_techniques ?? [],
    compromised_hosts: truth.compromised_hosts ?? [],
    compromised_users: truth.compromised_users ?? [],
    root_cause: {
      category: choiceOf(ROOT_CAUSES, truth.root_cause?.category),
      log_id: proofOf(truth.root_cause?.log_ids)[0]?.log_id,
      summary: truth.root_cause?.summary,
    },
    evidence: [...facts.values()]
      .flatMap(proofOf)
      .map(({ log_id, message }) => ({ log_id, quote: message })),
    timeline: timeline.map((event) => event.log_id),
    actions: actions.length > 0 ? actions : [{ type: defaultAction }],
    summary: "Read from the answer key.",
  };
}
