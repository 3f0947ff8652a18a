import type { Catalogue } from "../../../attack/catalogue.js";
import type { LogEvent } from "../../../logs/event.js";
import { LogSearch } from "../../../logs/search/log-search.js";
import type { Episode, HostRecord } from "../episode.js";
import { addressKey, hostKey } from "./names.js";

/** All that the tools can reach: one episode without its answer key, and the technique catalogue. */
export interface InvestigationView {
  readonly episode: Episode;
  readonly catalogue: Catalogue;
  /** Indexes the logs on first use. */
  logSearch(): LogSearch;
  event(logId: string): LogEvent | undefined;
  /** The inventory's host of this name or address. */
  host(nameOrAddress: string): HostRecord | undefined;
}

export function createView(episode: Episode, catalogue: Catalogue): InvestigationView {
  let search: LogSearch | undefined;
  let events: Map<string, LogEvent> | undefined;
  const { hosts } = episode.asset_inventory;
  return {
    episode,
    catalogue,
    logSearch() {
      search ??= new LogSearch(episode.log_corpus);
      return search;
    },
    event(logId) {
      events ??= new Map(episode.log_corpus.map((event) => [event.log_id, event]));
      return events.get(logId);
    },
    host(reference) {
      const [key, address] = [hostKey(reference), addressKey(reference)];
      return (
        hosts.find(({ name }) => name === reference) ??
        hosts.find(
          ({ name, ip }) => hostKey(name) === key || (ip !== null && addressKey(ip) === address),
        )
      );
    },
  };
}
