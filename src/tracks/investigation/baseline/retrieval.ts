import type { Call } from "../../../engine/journal/events.js";
import type { JsonObject } from "../../../support/json.js";
import { period, type Seen } from "../contestants/analyst.js";
import type { Alert } from "../episode.js";
import { type Bag, bagOf } from "../learning/tf-idf.js";

/** Words of the events that tend to matter, whatever the alert. */
const watchWords =
  "logon authenticated failed powershell sudo cron attachment downloads script service registry";

/** A fixed list of BM25 searches, made from the alert alone. No result leads to another search. */
export function searchesFor({ title, description, host, user, timestamp }: Alert): Call[] {
  const named: JsonObject[] = [...(host ? [{ host }] : []), ...(user ? [{ user }] : [])];
  const querySyntax = /["():*]|\b(AND|OR|NOT)\b/g;
  const alertWords = `${title} ${description}`.replace(querySyntax, " ").slice(0, 1000);
  return (named.length > 0 ? named : [{}]).flatMap((filter) =>
    [alertWords, watchWords].map((query) => ({
      name: "search_logs",
      args: { query, ...filter, ...period(timestamp, -240, 120), limit: 15 },
    })),
  );
}

export function bagOfCase({ title, description }: Alert, retrieved: readonly Seen[]): Bag {
  return bagOf([title, description, ...retrieved.map((event) => event.message)].join("\n"));
}
