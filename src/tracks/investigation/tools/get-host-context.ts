import { z } from "zod";
import { defineTool } from "../../../engine/tool.js";
import {
  activityOf,
  criticalities,
  knownParts,
  othersArgument,
  similarNames,
  ticketTable,
} from "./asset-context.js";
import { eventFilter, nameArgument } from "./event-filter.js";
import { hostKey } from "./names.js";
import type { InvestigationView } from "./view.js";

export const getHostContext = defineTool({
  name: "get_host_context",
  description:
    "A host's role, owner, criticality and usual behaviour, its change tickets, and who appears in its logs.",
  input: z.strictObject({
    host: nameArgument.trim().min(1).describe("name or address"),
    others: othersArgument,
  }),
  run({ host, others }, view: InvestigationView) {
    const { asset_inventory: inventory, log_corpus } = view.episode;
    const record = view.host(host);
    const key = hostKey(record?.name ?? host);
    const events = log_corpus.filter(eventFilter({ host }, view));
    const tickets = inventory.change_tickets.filter(({ hosts }) =>
      hosts.some((name) => hostKey(name) === key),
    );
    return {
      ...knownParts(record ?? { name: host }),
      in_inventory: record !== undefined,
      ...(!record && events.length === 0 && { similar_names: similarNames(host, inventory.hosts) }),
      change_tickets: ticketTable(tickets),
      in_logs: activityOf(events, "user"),
      ...(others && { others: criticalities(others, (other) => view.host(other)) }),
    };
  },
});
