import { z } from "zod";
import { pageArguments, pageOf } from "../../../engine/table.js";
import { defineTool } from "../../../engine/tool.js";
import { eventFilter, filterArguments, nameArgument } from "./event-filter.js";
import { eventTable } from "./event-table.js";
import type { InvestigationView } from "./view.js";

export const buildTimeline = defineTool({
  name: "build_timeline",
  description:
    "List events in time order: those with the given ids, or all of a host, a user or a period.",
  input: z.strictObject({
    log_ids: z.array(nameArgument).max(100).optional(),
    ...filterArguments,
    ...pageArguments(40, 100),
  }),
  run({ log_ids = [], limit, offset, ...filter }, view: InvestigationView) {
    const accepts = eventFilter(filter, view);
    const asked = new Set(log_ids);
    const events = view.episode.log_corpus.filter(
      (event) => (asked.size === 0 || asked.has(event.log_id)) && accepts(event),
    );
    const unknown = [...asked].filter((id) => !view.event(id));
    return {
      ...eventTable(pageOf(events, { limit, offset }), { total: events.length, offset }),
      ...(unknown.length > 0 && { unknown_ids: unknown }),
    };
  },
});
