import { type ProviderType, scriptedProvider } from "../../../engine/provider-type.js";
import { alertIn } from "../brief.js";
import {
  ask,
  cite,
  eventsIn,
  inTimeOrder,
  type Report,
  type Seen,
  submitReport,
} from "../contestants/analyst.js";
import type { Alert } from "../episode.js";
import { fitTextClassifier } from "../learning/text-classifier.js";
import type { Bag } from "../learning/tf-idf.js";
import type { InvestigationView } from "../tools/view.js";
import { choiceOf, INCIDENT_TYPES, ROOT_CAUSES, SEVERITIES } from "../vocabulary.js";
import { isSuspicious, techniquesIn } from "./attack-mapper.js";
import { bagOfCase, searchesFor } from "./retrieval.js";

/** A closed case to learn from: what the searches found, and how it turned out. */
export interface PastCase {
  bag: Bag;
  isAttack: boolean;
  severity: string;
  incidentType: string;
  rootCause: string;
}

type Findings = Pick<Report, "is_true_positive" | "severity" | "incident_type" | "root_cause">;

const mostCited = 8;

/**
 * What a SOC could build without a language model: retrieval, signatures and a linear classifier.
 */
export function classicalProvider(
  pastCases: () => Promise<PastCase[]>,
): ProviderType<InvestigationView> {
  let fitted: Promise<(bag: Bag) => Findings> | undefined;
  const script = scriptedProvider<InvestigationView>({
    name: "classical",
    kind: "scripted",
    version: 1,
    async play(attempt) {
      const classify = await classifier();
      const alert = alertIn(attempt.brief);
      const retrieved = eventsIn(await ask(attempt, searchesFor(alert)));
      const findings = classify(bagOfCase(alert, retrieved));
      await submitReport(attempt, reportOf(findings, alert, retrieved));
    },
  });
  const classifier = (): NonNullable<typeof fitted> => (fitted ??= pastCases().then(fit));
  return {
    name: script.name,
    async contestants(entry) {
      // Fitted now, so that the time isn't counted as the first attempt's.
      if (!entry.dryRun) await classifier();
      return script.contestants(entry);
    },
  };
}

function fit(cases: readonly PastCase[]): (bag: Bag) => Findings {
  const learn = (some: readonly PastCase[], labelOf: (past: PastCase) => string) =>
    fitTextClassifier(some.map((past) => ({ bag: past.bag, label: labelOf(past) })));
  const verdict = learn(cases, (past) => String(past.isAttack));
  // The rest is learnt for each verdict apart, so that a report doesn't contradict itself.
  function given(is_true_positive: boolean): (bag: Bag) => Findings {
    const sameVerdict = cases.filter((past) => past.isAttack === is_true_positive);
    const severity = learn(sameVerdict, (past) => past.severity);
    const type = learn(sameVerdict, (past) => past.incidentType);
    const cause = learn(sameVerdict, (past) => past.rootCause);
    return (bag) => ({
      is_true_positive,
      severity: choiceOf(SEVERITIES, severity(bag)),
      incident_type: choiceOf(INCIDENT_TYPES, type(bag)),
      root_cause: { category: choiceOf(ROOT_CAUSES, cause(bag)) },
    });
  }
  const [attack, falseAlarm] = [given(true), given(false)];
  return (bag) => (verdict(bag) === "true" ? attack(bag) : falseAlarm(bag));
}

function reportOf(findings: Findings, { host }: Alert, retrieved: readonly Seen[]): Report {
  const flagged = retrieved.filter(isSuspicious);
  const onePerMoment = new Map(flagged.map((event) => [event.timestamp, event]));
  const evidence = inTimeOrder([...onePerMoment.values()]);
  const cited = evidence.slice(0, mostCited);
  const hosts = findings.is_true_positive && host ? [host] : [];
  const isolations = hosts.map((target) => ({ type: "isolate_host" as const, target }));
  return {
    ...findings,
    attack_techniques: findings.is_true_positive ? techniquesIn(flagged) : [],
    compromised_hosts: hosts,
    root_cause: { ...findings.root_cause, log_id: cited[0]?.log_id },
    evidence: cited.map(cite),
    timeline: cited.map((event) => event.log_id),
    actions: findings.is_true_positive
      ? [{ type: "escalate" }, ...isolations]
      : [{ type: "close" }],
    summary: `A text classifier's verdict on ${retrieved.length} retrieved events, of which signatures flagged ${flagged.length}.`,
  };
}
