import { z } from "zod";
import { pageArguments } from "../../../engine/table.js";
import { defineTool } from "../../../engine/tool.js";
import { SORT_ORDERS } from "../../../logs/search/log-search.js";
import { hasNegation, parseQuery, termsOf } from "../../../logs/search/query.js";
import { unique } from "../../../support/collections.js";
import { eventFilter, filterArguments, nameArgument } from "./event-filter.js";
import { eventTable } from "./event-table.js";
import { countsByField, fullRecords, refuseRanges, whyNothing } from "./search-results.js";
import type { InvestigationView } from "./view.js";

export const searchLogs = defineTool({
  name: "search_logs",
  description:
    "Search all logs. An event must hold at least one of the plain words, and every " +
    '"quoted phrase", field:value and (group). Addresses, paths and names match whole or in part. ' +
    "NOT, AND, OR (binding in that order), nested brackets and * work. Fields are source, host, " +
    "user, src_ip, dst_ip, message and those of the full record, which log_id:X shows.",
  input: z.strictObject({
    query: z.string().max(1000),
    source: nameArgument.optional(),
    ...filterArguments,
    sort: z.enum(SORT_ORDERS).optional(),
    count_by: nameArgument
      .optional()
      .describe("a field: count its values instead of listing events"),
    ...pageArguments(20, 100),
  }),
  run({ query: written, sort, count_by, limit, offset, ...filter }, view: InvestigationView) {
    const accepts = eventFilter(filter, view);
    const text = written.replace(/\blog_id:\s+/gi, "log_id:");
    const countedField = count_by?.trim();
    const ids = countedField ? [] : askedIds(text, view);
    if (ids.length > 0) return fullRecords(ids, accepts, { limit, offset }, view);

    const logs = view.logSearch();
    const query = logs.parse(text);
    refuseRanges(termsOf(query));
    const { events, total } = countedField
      ? logs.search(query, accepts, Infinity, "oldest_first")
      : logs.search(query, accepts, offset + limit, sort);
    const table = countedField
      ? countsByField(events, countedField, { limit, offset }, view)
      : eventTable(events.slice(offset), { total, offset });
    const note =
      total === 0 ? (operatorNote(text) ?? whyNothing(text, filter.source, view)) : undefined;
    return { ...table, ...(note && { note }) };
  },
});

/** The ids of a query that asks for events by `log_id` and for nothing else. It needs no index. */
function askedIds(text: string, view: InvestigationView): string[] {
  const query = parseQuery(text, (name) => name.toLowerCase() === "log_id");
  const terms = termsOf(query).map((term) => ({
    field: term.field,
    id: term.text.replace(/,$/, ""),
  }));
  const isOnlyIds = terms.every(({ field, id }) => field !== undefined || view.event(id));
  if (!isOnlyIds || hasNegation(query) || !terms.some(({ field }) => field)) return [];
  return unique(terms.map(({ id }) => id));
}

function operatorNote(text: string): string | undefined {
  const hasSmallOperator = /\s(?:and|or|not)\s/.test(text.replace(/"[^"]*"/g, ""));
  return hasSmallOperator ? "AND, OR and NOT are operators only in capitals." : undefined;
}
