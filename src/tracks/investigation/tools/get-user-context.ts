import { z } from "zod";
import { defineTool } from "../../../engine/tool.js";
import { activityOf, knownParts, similarNames, ticketTable } from "./asset-context.js";
import { eventFilter, nameArgument } from "./event-filter.js";
import { userKey } from "./names.js";
import type { InvestigationView } from "./view.js";

export const getUserContext = defineTool({
  name: "get_user_context",
  description:
    "An account's role, criticality, groups and usual behaviour, its change tickets, and the hosts whose logs show it.",
  input: z.strictObject({ user: nameArgument.trim().min(1) }),
  run({ user }, view: InvestigationView) {
    const { asset_inventory: inventory, log_corpus } = view.episode;
    const record =
      inventory.users.find(({ name }) => name === user) ??
      inventory.users.find(({ name }) => userKey(name) === userKey(user)) ??
      inventory.users.find(({ full_name }) => full_name?.toLowerCase() === user.toLowerCase());
    const name = record?.name ?? user;
    const events = log_corpus.filter(eventFilter({ user: name }, view));
    const tickets = inventory.change_tickets.filter(({ users }) => users.map(userKey).includes(userKey(name)));
    return {
      ...knownParts(record ?? { name }),
      in_inventory: record !== undefined,
      ...(!record && events.length === 0 && { similar_names: similarNames(user, inventory.users) }),
      change_tickets: ticketTable(tickets),
      in_logs: activityOf(events, "host"),
    };
  },
});
