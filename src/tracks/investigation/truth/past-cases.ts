import { loadCatalogue } from "../../../attack/catalogue.js";
import type { PastCase } from "../baseline/classical.js";
import { bagOfCase, searchesFor } from "../baseline/retrieval.js";
import { eventsIn } from "../contestants/analyst.js";
import { generateEpisodes } from "../generate/generate-episodes.js";
import { searchLogs } from "../tools/search-logs.js";
import { createView } from "../tools/view.js";

/** The seeds of stored sets are numbers, so none of them is this one. */
const training = { count: 192, seed: "classical baseline", events: 200 };

/** Synthetic episodes as the classical baseline would have searched them, with their outcomes. */
export async function pastCases(): Promise<PastCase[]> {
  const cases: PastCase[] = [];
  for (const { episode, key } of generateEpisodes(training)) {
    const view = createView(episode, loadCatalogue());
    const searches = searchesFor(episode.initial_alert).map(({ args }) =>
      searchLogs.input.parse(args),
    );
    const results = await Promise.all(searches.map((args) => searchLogs.run(args, view)));
    const truth = key.hidden_ground_truth;
    cases.push({
      bag: bagOfCase(episode.initial_alert, eventsIn(results)),
      isAttack: truth.is_true_positive,
      severity: truth.severity ?? "",
      incidentType: truth.incident_type ?? "",
      rootCause: truth.root_cause?.category ?? "",
    });
  }
  return cases;
}
