import type { Case } from "../../engine/attempt.js";
import { compareText, unique } from "../../support/collections.js";
import type { JsonObject } from "../../support/json.js";
import type { Alert, Episode } from "./episode.js";
import { bounded } from "./tools/event-table.js";
import type { InvestigationView } from "./tools/view.js";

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
