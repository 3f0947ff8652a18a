import type { Random } from "../../../../support/random.js";
import type { Report, Seen } from "../../contestants/analyst.js";
import type { Ticket } from "../../episode.js";
import {
  choiceOf,
  INCIDENT_TYPES,
  ROOT_CAUSE_MEANINGS,
  ROOT_CAUSES,
  SEVERITIES,
} from "../../vocabulary.js";
import { excerptOf } from "./excerpt.js";
import type { Notebook } from "./notebook.js";
import { bestProof } from "./remarks.js";

/** The answer key's findings, without anything that the conversation hasn't shown. */
export function reportOf(
  notebook: Notebook,
  ticket: Ticket | undefined,
  random: Random,
  terse: boolean,
): Report {
  const truth = notebook.key.hidden_ground_truth;
  const proven = notebook.facts.flatMap((fact) => {
    const proofs = notebook.proofsOf(fact.log_ids);
    return proofs.length > 0 ? [{ fact, proof: bestProof(proofs) }] : [];
  });
  const sentenceOf = ({ fact, proof }: (typeof proven)[number]): string =>
    notebook.canState(fact) ? fact.message : quoted(proof);
  const describe = (steps: typeof proven): string => steps.map(sentenceOf).join(" ");
  const roots = proven.filter(({ fact }) => notebook.isRoot(fact));
  const category = choiceOf(ROOT_CAUSES, truth.root_cause?.category);
  const shown = (names: string[] | null) => (names ?? []).filter((name) => notebook.hasShown(name));
  const verdict = truth.is_true_positive ? "A real incident" : "A false positive";
  const cause = category ? `: ${ROOT_CAUSE_MEANINGS[category]}` : "";
  const opening = `${verdict}${cause}${ticket ? ` (${ticket.ticket_id})` : ""}.`;
  return {
    is_true_positive: truth.is_true_positive,
    severity: choiceOf(SEVERITIES, truth.severity),
    incident_type: choiceOf(INCIDENT_TYPES, truth.incident_type),
    attack_techniques: truth.attack_techniques ?? [],
    compromised_hosts: shown(truth.compromised_hosts),
    compromised_users: shown(truth.compromised_users),
    root_cause: {
      category,
      log_id: roots[0]?.proof.log_id,
      summary: describe(terse ? roots.slice(0, 1) : roots),
    },
    evidence: proven.map(({ proof }) => ({
      log_id: proof.log_id,
      quote: excerptOf(proof.message),
    })),
    timeline: proven.map(({ proof }) => proof.log_id),
    actions: truth.is_true_positive ? actionsOf(notebook, random, terse) : [{ type: "close" }],
    summary: terse ? opening : `${opening} ${describe(proven)}`,
  };
}

function quoted({ log_id, message }: Seen): string {
  return `${log_id} shows \`${excerptOf(message)}\`.`;
}

function actionsOf(
  notebook: Notebook,
  random: Random,
  terse: boolean,
): NonNullable<Report["actions"]> {
  const { hidden_ground_truth, implicated } = notebook.key;
  const required = (hidden_ground_truth.required_actions ?? []).map((ways) => random.pick(ways));
  const blocks = (terse ? [] : (implicated ?? []))
    .filter(({ kind, log_ids }) => kind === "ip" && notebook.proofsOf(log_ids).length > 0)
    .map(({ name }) => ({ type: "block_ip" as const, target: name }));
  return [...required, ...blocks].filter(({ target }) => notebook.hasShown(target));
}
