import { z } from "zod";
import type { Episode } from "../episode.js";
import { SPLITS } from "../splits.js";
import { ACTION_TYPES } from "../vocabulary.js";

// Gold that an imported set lacks is null, and so is every metric that needs it.

const name = z.string().min(1);
const names = z.array(name);

export const actionSchema = z.object({ type: z.enum(ACTION_TYPES), target: name });
export type Action = z.infer<typeof actionSchema>;

const rootCauseSchema = z.object({
  /** Null for a free-text cause, which is graded by its words. */
  category: name.nullable().default(null),
  /**
   * Any one of these proves it. For `undetermined`, they are the earliest signs of the intruder.
   */
  log_ids: names.default([]),
  summary: z.string(),
});

const thingSchema = z.object({ kind: z.enum(["host", "user", "ip"]), name });

// The optional keys are the hard tier's. They have no default, so that other sets keep their
// hashes.
const groundTruthSchema = z.object({
  is_true_positive: z.boolean(),
  incident_type: name.nullable().default(null),
  severity: name.nullable().default(null),
  attack_techniques: names.nullable().default(null),
  compromised_hosts: names.nullable().default(null),
  compromised_users: names.nullable().default(null),
  root_cause: rootCauseSchema.nullable().default(null),
  /**
   * All must be done, each by any one of its alternatives. Where the intruder held an account's
   * password or key, a hard key gives `revoke_credentials` as the only alternative.
   */
  required_actions: z.array(z.array(actionSchema).min(1)).nullable().default(null),
  /** True of the attack, but not asked for. Leave them out of a report's list before scoring it. */
  acceptable_techniques: names.optional(),
  /**
   * Accounts whose credentials the intruder held or could have taken. `revoke_credentials` on one
   * is never unsafe. Naming one as compromised is still wrong, unless another list allows it.
   */
  exposed_users: names.optional(),
  /**
   * What analysts could fairly differ on. Naming it as compromised or containing it costs nothing.
   */
  optional_scope: z.array(thingSchema).optional(),
  /**
   * What another intruder controlled, who has nothing to do with the alert. Naming it as
   * compromised is wrong scope. Containing it is neither required nor unsafe, whatever the verdict.
   */
  unrelated_intrusion: z.array(thingSchema).optional(),
});

const factSchema = z.object({
  evidence_id: name,
  /** Any one of these proves the fact. No event proves two facts. */
  log_ids: names,
  /** The fact in words. */
  message: z.string().default(""),
});
export type Fact = z.infer<typeof factSchema>;

/**
 * Something that the intruder controlled. Containing anything else is containing what is innocent.
 */
const implicatedSchema = thingSchema.extend({
  /** It must be escalated, not contained. */
  critical: z.boolean(),
  /** Having retrieved any one of these justifies containing it. */
  log_ids: names,
});
export type Implicated = z.infer<typeof implicatedSchema>;

export const answerKeySchema = z.object({
  episode_id: name,
  scenario_name: name,
  split: z.enum(SPLITS),
  /** The same in both episodes of a pair. */
  twin_id: name.nullable().default(null),
  hidden_ground_truth: groundTruthSchema,
  /** In a generated episode, the alert's own events are never among these. */
  gold_evidence: z.array(factSchema).nullable().default(null),
  /** The `evidence_id`s of the facts, earliest first. */
  gold_timeline: names.nullable().default(null),
  forbidden_actions: names.nullable().default(null),
  /** False if the key lists enough evidence but not all of it: evidence precision is then null. */
  evidence_is_complete: z.boolean().default(true),
  /** The events that the alert reports. Citing them earns nothing and costs nothing. */
  alert_log_ids: names.default([]),
  /**
   * Events of the true story that prove no fact, such as a lookup before a download. They too are
   * neutral.
   */
  supporting_log_ids: names.default([]),
  implicated: z.array(implicatedSchema).nullable().default(null),
});
export type AnswerKey = z.infer<typeof answerKeySchema>;

export interface LabelledEpisode {
  episode: Episode;
  key: AnswerKey;
}
