import { z } from "zod";
import { type Page, pageArguments, pageOf } from "../../../engine/table.js";
import { defineTool, ToolError } from "../../../engine/tool.js";
import type { LogEvent } from "../../../logs/event.js";
import { eventKeys } from "../../../logs/search/log-search.js";
import { parseQuery } from "../../../logs/search/query.js";
import { compareText, unique } from "../../../support/collections.js";
import type { JsonObject } from "../../../support/json.js";
import { eventFilter, filterArguments, nameArgument } from "./event-filter.js";
import { eventTable, recordTable, shortName } from "./event-table.js";
import type { InvestigationView } from "./view.js";

const mostRecords = 5;

export const searchLogs = defineTool({
  name: "search_logs",
  description:
    "Search all logs, best match first. An event must hold at least one of the plain words, and every " +
    '"quoted phrase" and field:value. Addresses, paths and names match whole or in part; AND, OR, NOT and * work. ' +
    "Fields are source, host, user, src_ip, dst_ip, message and those of the full record, which log_id:X shows.",
  input: z.strictObject({
    query: z.string().max(1000),
    source: nameArgument.optional(),
    ...filterArguments,
    ...pageArguments(20, 100),
  }),
  run({ query, limit, offset, ...filter }, view: InvestigationView) {
    const accepts = eventFilter(filter, view);
    const ids = askedIds(query);
    if (ids.length > 0) return fullRecords(ids, accepts, { limit: Math.min(limit, mostRecords), offset }, view);

    const logs = view.logSearch();
    const clauses = logs.parse(query);
    if (clauses.some(({ terms }) => terms.some(({ field, text, quoted }) => field && !quoted && /^[<>[]/.test(text)))) {
      throw new ToolError("A query can't compare values or give a range. For times, use from and to.");
    }
    const { events, total } = logs.search(clauses, accepts, offset + limit);
    const note = total === 0 ? whyNothing(query, filter.source, view) : undefined;
    return { ...eventTable(events.slice(offset), { total, offset }), ...(note && { note }) };
  },
});

/** The ids of a query that asks for events by `log_id`, which then needs no index and whose other terms are idle. */
function askedIds(query: string): string[] {
  const clauses = parseQuery(query.replace(/\blog_id:\s+/gi, "log_id:"), (name) => name.toLowerCase() === "log_id");
  const terms = clauses.flatMap(({ terms, need }) => (need === "excluded" ? [] : terms));
  return unique(terms.flatMap(({ field, text }) => (field ? text.replace(/,$/, "") : [])));
}

function fullRecords(
  ids: string[],
  accepts: (event: LogEvent) => boolean,
  page: Page,
  view: InvestigationView,
): JsonObject {
  const events = ids.flatMap((id) => view.event(id) ?? []).filter(accepts);
  const unknown = ids.filter((id) => !view.event(id));
  return {
    ...recordTable(pageOf(events, page), { total: events.length, offset: page.offset }),
    ...(unknown.length > 0 && { unknown_ids: unknown }),
  };
}

function whyNothing(query: string, source: string | undefined, view: InvestigationView): string | undefined {
  const logs = view.logSearch();
  const field = [...query.matchAll(/(?:^|[\s(])([a-z_][\w.]+):[\w"(]/gi)].find(([, name = ""]) => !logs.hasField(name));
  if (field) return `No event has a field "${field[1]}". All have ${eventKeys.join(", ")}; log_id:X shows the rest.`;
  if (!source) return undefined;
  const sources = unique(view.episode.log_corpus.map((event) => event.source)).sort(compareText);
  return `The sources are ${sources.slice(0, 20).map(shortName).join(", ")}.`;
}
