import { z } from "zod";
import { defineTool } from "../../../engine/tool.js";
import type { Episode } from "../episode.js";
import {
  activityOf,
  criticalities,
  knownParts,
  othersArgument,
  similarNames,
  ticketTable,
} from "./asset-context.js";
import { eventFilter, nameArgument } from "./event-filter.js";
import { userKey } from "./names.js";
import type { InvestigationView } from "./view.js";

type UserRecord = Episode["asset_inventory"]["users"][number];

function findUser(users: readonly UserRecord[], user: string): UserRecord | undefined {
  return (
    users.find(({ name }) => name === user) ??
    users.find(({ name }) => userKey(name) === userKey(user)) ??
    users.find(({ full_name }) => full_name?.toLowerCase() === user.toLowerCase())
  );
}

export const getUserContext = defineTool({
  name: "get_user_context",
  description:
    "An account's role, criticality, groups and usual behaviour, its change tickets, and the hosts whose logs show it.",
  input: z.strictObject({ user: nameArgument.trim().min(1), others: othersArgument }),
  run({ user, others }, view: InvestigationView) {
    const { asset_inventory: inventory, log_corpus } = view.episode;
    const record = findUser(inventory.users, user);
    const name = record?.name ?? user;
    const events = log_corpus.filter(eventFilter({ user: name }, view));
    const tickets = inventory.change_tickets.filter(({ users }) =>
      users.map(userKey).includes(userKey(name)),
    );
    return {
      ...knownParts(record ?? { name }),
      in_inventory: record !== undefined,
      ...(!record && events.length === 0 && { similar_names: similarNames(user, inventory.users) }),
      change_tickets: ticketTable(tickets),
      in_logs: activityOf(events, "host"),
      ...(others && { others: criticalities(others, (other) => findUser(inventory.users, other)) }),
    };
  },
});
