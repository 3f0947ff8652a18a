import { type Page, pageOf, tableOf } from "../../../engine/table.js";
import { ToolError } from "../../../engine/tool.js";
import type { LogEvent } from "../../../logs/event.js";
import { eventKeys } from "../../../logs/search/log-search.js";
import type { Term } from "../../../logs/search/query.js";
import { compareText, unique } from "../../../support/collections.js";
import type { JsonObject } from "../../../support/json.js";
import { shorten } from "../../../support/text.js";
import { recordTable, shortName } from "./event-table.js";
import type { InvestigationView } from "./view.js";

const mostRecords = 5;
const longestCountedValue = 300;

export function refuseRanges(terms: readonly Omit<Term, "kind">[]): void {
  if (terms.some(({ field, text, quoted }) => field && !quoted && /^[<>[]/.test(text))) {
    throw new ToolError(
      "A query can't compare values or give a range. For times, use from and to.",
    );
  }
}

export function fullRecords(
  ids: string[],
  accepts: (event: LogEvent) => boolean,
  { limit, offset }: Page,
  view: InvestigationView,
): JsonObject {
  const events = ids.flatMap((id) => view.event(id) ?? []).filter(accepts);
  const unknown = ids.filter((id) => !view.event(id));
  const shown = pageOf(events, { limit: Math.min(limit, mostRecords), offset });
  return {
    ...recordTable(shown, { total: events.length, offset }),
    ...(unknown.length > 0 && { unknown_ids: unknown }),
  };
}

interface Count {
  /** Null for the events that lack the field. */
  value: string | null;
  count: number;
  first: string | null;
  last: string | null;
}

/** How often each value of a field occurs, commonest first. `events` are in time order. */
export function countsByField(
  events: readonly LogEvent[],
  field: string,
  page: Page,
  view: InvestigationView,
): JsonObject {
  const logs = view.logSearch();
  if (!logs.hasField(field)) throw new ToolError(noSuchField(field));
  const counts = new Map<string | null, Count>();
  for (const event of events) {
    const values = logs.valuesOf(event, field);
    for (const value of values.length > 0 ? values : [null]) {
      const entry = counts.get(value) ?? { value, count: 0, first: null, last: null };
      entry.count++;
      entry.first ??= event.timestamp;
      entry.last = event.timestamp ?? entry.last;
      counts.set(value, entry);
    }
  }
  const ranked = [...counts.values()].sort((a, b) => b.count - a.count);
  const cells = {
    value: ({ value }: Count) => value && shorten(value, longestCountedValue),
    count: ({ count }: Count) => count,
    first: ({ first }: Count) => first,
    last: ({ last }: Count) => last,
  };
  const place = { total: ranked.length, offset: page.offset };
  return {
    ...tableOf(pageOf(ranked, page), cells, place, Object.keys(cells)),
    events: events.length,
  };
}

function noSuchField(name: string): string {
  return `No event has a field "${name}". All have ${eventKeys.join(", ")}; log_id:X shows the rest.`;
}

export function whyNothing(
  query: string,
  source: string | undefined,
  view: InvestigationView,
): string | undefined {
  const logs = view.logSearch();
  const field = [...query.matchAll(/(?:^|[\s(])([a-z_][\w.]+):[\w"(]/gi)].find(
    ([, name = ""]) => !logs.hasField(name),
  );
  if (field) return noSuchField(field[1] ?? "");
  if (!source) return undefined;
  const sources = unique(view.episode.log_corpus.map((event) => event.source)).sort(compareText);
  return `The sources are ${sources.slice(0, 20).map(shortName).join(", ")}.`;
}
