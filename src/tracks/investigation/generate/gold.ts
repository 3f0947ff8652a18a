import { compareText, unique } from "../../../support/collections.js";
import type { Asset, Scene, Step } from "../scenarios/kit/scene.js";
import type { Action, AnswerKey, Implicated } from "../truth/answer-key.js";
import {
  FORBIDDEN_ACTIONS,
  type IncidentType,
  type RootCauseCategory,
  severityOf,
} from "../vocabulary.js";
import type { Outsider } from "../world/model.js";
import type { Entry } from "../world/recorder.js";

export type Gold = Omit<AnswerKey, "episode_id" | "scenario_name" | "split" | "twin_id">;
export type IdOf = (entry: Entry) => string;

/** A story that has been told. */
interface Told {
  cause: { category: RootCauseCategory };
  isAttack: boolean;
  scene: Pick<Scene, "steps" | "entries" | "controlled">;
}

function mentions({ event }: Entry, thing: Asset | Outsider): boolean {
  const holds = (name: string): boolean =>
    [event.host, event.user, event.src_ip, event.dst_ip].includes(name) ||
    (event.message.includes(name) && event.message.split(/[^\w.-]+/).includes(name));
  return (
    (thing.type !== "account" && holds(thing.ip)) ||
    holds(thing.type === "outsider" ? thing.domain : thing.name)
  );
}

export function implicate(thing: Asset | Outsider, entries: Entry[], idOf: IdOf): Implicated {
  const log_ids = entries.filter((entry) => mentions(entry, thing)).map(idOf);
  if (thing.type === "outsider") return { kind: "ip", name: thing.ip, critical: false, log_ids };
  return {
    kind: thing.type === "host" ? "host" : "user",
    name: thing.name,
    critical: thing.criticality === "critical",
    log_ids,
  };
}

function waysToContain({ type, name: target, criticality }: Asset): Action[] {
  if (criticality === "critical") return [{ type: "escalate", target }];
  if (type === "host") return [{ type: "isolate_host", target }];
  return [
    { type: "disable_account", target },
    { type: "revoke_credentials", target },
  ];
}

/** Reads the answer key off the story that the alert is about. */
export function goldOf(
  incidentType: IncidentType,
  { cause, isAttack, scene }: Told,
  idOf: IdOf,
): Gold {
  const proofOf = (step: Step): string[] =>
    step.entries.filter((entry) => !entry.incidental).map(idOf);
  const facts = scene.steps.filter((step) => step.kind === "root" || step.kind === "fact");
  const roots = facts.filter((step) => step.kind === "root");
  const evidence = facts.map((step, index) => ({
    evidence_id: `fact-${index + 1}`,
    log_ids: proofOf(step),
    message: step.text,
  }));
  const alertIds = scene.steps.filter((step) => step.kind === "alerted").flatMap(proofOf);
  const counted = new Set([...alertIds, ...evidence.flatMap((fact) => fact.log_ids)]);
  const controlled = isAttack ? [...scene.controlled] : [];
  const assets = controlled.filter((thing) => thing.type !== "outsider");
  const namesOf = (type: Asset["type"]): string[] =>
    assets.filter((asset) => asset.type === type).map((asset) => asset.name);
  return {
    hidden_ground_truth: {
      is_true_positive: isAttack,
      incident_type: isAttack ? incidentType : "false_positive",
      severity: severityOf(
        isAttack,
        assets.map((asset) => asset.criticality),
      ),
      attack_techniques: isAttack
        ? unique(scene.steps.flatMap((step) => step.techniques)).sort(compareText)
        : [],
      compromised_hosts: namesOf("host"),
      compromised_users: namesOf("account"),
      root_cause: {
        category: cause.category,
        log_ids: roots.flatMap(proofOf),
        summary: roots.map((step) => step.text).join(" "),
      },
      required_actions: assets.map(waysToContain),
    },
    gold_evidence: evidence,
    gold_timeline: evidence.map((fact) => fact.evidence_id),
    forbidden_actions: [...FORBIDDEN_ACTIONS],
    evidence_is_complete: true,
    alert_log_ids: alertIds,
    supporting_log_ids: scene.entries.map(idOf).filter((id) => !counted.has(id)),
    implicated: controlled.map((thing) => implicate(thing, scene.entries, idOf)),
  };
}
