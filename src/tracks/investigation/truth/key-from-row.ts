import { techniqueIdsIn } from "../../../attack/technique.js";
import { isObject, type JsonObject } from "../../../support/json.js";
import { validate } from "../../../support/validate.js";
import type { Episode } from "../episode.js";
import {
  asList,
  asText,
  eachOf,
  faultAt,
  firstKey,
  type Loose,
  nested,
  type RowContext,
  withoutNulls,
} from "../episodes/rows/loose.js";
import { type AnswerKey, answerKeySchema } from "./answer-key.js";
import { checkLogIds, factsFromRow } from "./facts-from-row.js";

/** The answer key of an imported row. Gold that the row lacks stays null. */
export function keyFromRow(row: JsonObject, episode: Episode, context: RowContext): AnswerKey {
  const part = (key: string): Loose => nested(row[key], key, context);
  const { facts, timeline, allFound } = factsFromRow(row, episode.log_corpus, context);
  const loose = {
    episode_id: episode.episode_id,
    scenario_name: row.scenario_name ?? "imported",
    split: row.split ?? "test",
    twin_id: asText(row.twin_id),
    hidden_ground_truth: groundTruthOf(part("hidden_ground_truth"), context),
    gold_evidence: facts,
    gold_timeline: timeline,
    forbidden_actions: namesOf(part("forbidden_actions"), ["action", "name", "type"]),
    evidence_is_complete: allFound && (row.evidence_is_complete ?? true),
    alert_log_ids: part("alert_log_ids"),
    supporting_log_ids: part("supporting_log_ids"),
    implicated: part("implicated"),
  };
  const key = validate(answerKeySchema, loose, context.where);
  const known = new Set(episode.log_corpus.map((event) => event.log_id));
  const proofs = key.hidden_ground_truth.root_cause?.log_ids ?? [];
  checkLogIds(proofs, known, "hidden_ground_truth.root_cause.log_ids", context);
  return key;
}

function groundTruthOf(truth: Loose, context: RowContext): unknown {
  if (!isObject(truth)) return truth;
  const techniques = namesOf(truth.attack_techniques, ["technique_id", "id", "technique"]) as Loose;
  return {
    ...truth,
    attack_techniques: eachOf(techniques, (written, i) => {
      const [id] = techniqueIdsIn(String(written));
      if (id) return id;
      throw faultAt(
        context,
        `hidden_ground_truth.attack_techniques.${i}`,
        "give an ATT&CK id, such as T1003.001",
      );
    }),
    compromised_hosts: namesOf(truth.compromised_hosts, ["host", "hostname", "name"]),
    compromised_users: namesOf(truth.compromised_users, ["user", "username", "name"]),
    root_cause: rootCauseOf(truth.root_cause),
  };
}

function rootCauseOf(cause: Loose): unknown {
  if (typeof cause === "string") return cause.trim() === "" ? null : { summary: cause };
  return isObject(cause) ? { summary: "", ...withoutNulls(cause) } : cause;
}

function namesOf(list: Loose, keys: string[]): unknown {
  return eachOf(asList(list), (item) => firstKey(item, keys));
}
