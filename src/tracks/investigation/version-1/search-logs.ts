// Version 1 of the track, kept to check the runs and bundles made with it. Never change what it does.
import { z } from "zod";
import { pageArguments } from "../../../engine/table.js";
import { defineTool } from "../../../engine/tool.js";
import type { Query } from "../../../logs/search/query.js";
import { unique } from "../../../support/collections.js";
import { eventFilter, filterArguments, nameArgument } from "../tools/event-filter.js";
import { eventTable } from "../tools/event-table.js";
import { fullRecords, refuseRanges, whyNothing } from "../tools/search-results.js";
import type { InvestigationView } from "../tools/view.js";
import { type Clause, parseQuery } from "./query.js";

export const searchLogsVersion1 = defineTool({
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
    if (ids.length > 0) return fullRecords(ids, accepts, { limit, offset }, view);

    const logs = view.logSearch();
    const clauses = parseQuery(query, (name) => logs.hasField(name));
    refuseRanges(clauses.flatMap(({ terms }) => terms));
    const { events, total } = logs.search(queryOf(clauses), accepts, offset + limit);
    const note = total === 0 ? whyNothing(query, filter.source, view) : undefined;
    return { ...eventTable(events.slice(offset), { total, offset }), ...(note && { note }) };
  },
});

function queryOf(clauses: readonly Clause[]): Query {
  const optional = clauses.filter(({ need }) => need === "optional").flatMap(({ terms }) => terms);
  const tests = clauses.filter(({ need }) => need !== "optional");
  if (optional.length > 0) tests.push({ terms: optional, need: "required" });
  const parts = tests.map(({ terms, need }): Query => {
    const part: Query = { kind: "any", parts: terms.map((term) => ({ kind: "term", ...term })) };
    return need === "excluded" ? { kind: "not", part } : part;
  });
  return { kind: "all", parts };
}

/** The ids of a query that asks for events by `log_id`, which then needs no index and whose other terms are idle. */
function askedIds(query: string): string[] {
  const clauses = parseQuery(
    query.replace(/\blog_id:\s+/gi, "log_id:"),
    (name) => name.toLowerCase() === "log_id",
  );
  const terms = clauses.flatMap(({ terms, need }) => (need === "excluded" ? [] : terms));
  return unique(terms.flatMap(({ field, text }) => (field ? text.replace(/,$/, "") : [])));
}
