import type { Case } from "../../engine/attempt.js";
import { compareText, unique } from "../../support/collections.js";
import type { JsonObject } from "../../support/json.js";
import type { Alert, Episode } from "./episode.js";
import { bounded } from "./tools/event-table.js";
import type { InvestigationView } from "./tools/view.js";
import {
  CONTAINMENT_RULE,
  INCIDENT_TYPE_RULE,
  INNOCENT_ROOT_CAUSES,
  MALICIOUS_ROOT_CAUSES,
  ROOT_CAUSE_MEANINGS,
  type RootCauseCategory,
  SEVERITY_RULE,
} from "./vocabulary.js";

function meanings(categories: readonly RootCauseCategory[]): string {
  return categories.map((category) => `- \`${category}\`: ${ROOT_CAUSE_MEANINGS[category]}`).join("\n");
}

/** What a report is graded by. It joins every system prompt, so that no prompt of a user's can leave it out. */
export const houseRules = [
  "# House rules",
  "The root cause of a real incident is how the intruder first got in:",
  meanings(MALICIOUS_ROOT_CAUSES),
  "The root cause of a false positive is what set it off:",
  meanings(INNOCENT_ROOT_CAUSES),
  INCIDENT_TYPE_RULE,
  SEVERITY_RULE,
  CONTAINMENT_RULE,
].join("\n\n");

/** The same for both twins: it holds no id, and nothing that only one of their logs has. */
function briefOf({ initial_alert, log_corpus }: Episode): JsonObject {
  return bounded({
    alert: { ...initial_alert },
    log_sources: unique(log_corpus.map((event) => event.source)).sort(compareText),
  });
}

export function alertIn(brief: JsonObject): Alert {
  return brief.alert as Alert;
}

export function caseOf(view: InvestigationView): Case<InvestigationView> {
  return { id: view.episode.episode_id, brief: briefOf(view.episode), view };
}
