import type {
  INNOCENT_ROOT_CAUSES,
  IncidentType,
  MALICIOUS_ROOT_CAUSES,
  RootCauseCategory,
  Severity,
} from "../../vocabulary.js";
import type { Account, Host } from "../../world/model.js";
import type { Cast } from "./cast.js";
import type { Scene } from "./scene.js";

export interface AlertPlan {
  title: string;
  description: string;
  severity: Severity;
  host?: Host;
  user?: Account;
}

export interface Cause<Stage, Category = RootCauseCategory> {
  category: Category;
  /** The summary of a change ticket that covers an innocent story. It names no host or user. */
  ticket?: string;
  /** Tells the whole story, the alerted step included. */
  play(scene: Scene, stage: Stage): void;
}

/**
 * One alert and the stories that can lie behind it. A `Stage` is what the alert names: a host, a
 * user, a bucket.
 */
export interface Scenario<Stage = unknown> {
  name: string;
  /** Of the attack. Its twin is a `false_positive`. */
  incidentType: Exclude<IncidentType, "false_positive">;
  stage(cast: Cast): Stage;
  alert(stage: Stage): AlertPlan;
  attacks: Omit<Cause<Stage, (typeof MALICIOUS_ROOT_CAUSES)[number]>, "ticket">[];
  innocents: Cause<Stage, (typeof INNOCENT_ROOT_CAUSES)[number]>[];
}
