import { distance } from "fastest-levenshtein";
import { z } from "zod";
import { type Table, tableOf } from "../../../engine/table.js";
import type { LogEvent } from "../../../logs/event.js";
import { compareText, countBy } from "../../../support/collections.js";
import type { Json, JsonObject } from "../../../support/json.js";
import type { Ticket } from "../episode.js";
import { nameArgument } from "./event-filter.js";
import { bounded, shortName } from "./event-table.js";

// What the host's and the user's context have in common.

const mostTickets = 25;
const mostNames = 10;

/** A wide intrusion would otherwise spend the budget on one lookup for each host and account. */
export const othersArgument = z
  .array(nameArgument.trim().min(1))
  .max(40)
  .optional()
  .describe("more to look up in the same call; each gets only its name and criticality");

/** By the name that was asked for. Null where the inventory has no record. */
export function criticalities(
  names: readonly string[],
  recordOf: (name: string) => { name: string; criticality: string | null } | undefined,
): Json {
  return names.map((asked) => {
    const record = recordOf(asked);
    return bounded({ asked, name: record?.name ?? null, criticality: record?.criticality ?? null });
  });
}

/** What an inventory record knows. */
export function knownParts(record: object): JsonObject {
  const known = Object.entries(record).filter(([, value]) => value !== null && value?.length !== 0);
  return bounded(Object.fromEntries(known));
}

export function ticketTable(tickets: readonly Ticket[]): Table {
  const keys = [
    "ticket_id",
    "status",
    "window_start",
    "window_end",
    "hosts",
    "users",
    "summary",
  ] as const;
  const cells = Object.fromEntries(
    keys.map((key) => [key, (ticket: Ticket): Json => bounded(ticket[key])]),
  );
  return tableOf(tickets.slice(0, mostTickets), cells, { total: tickets.length, offset: 0 }, keys);
}

/** Events by source, and by the users on a host or the hosts of a user. */
export function activityOf(events: readonly LogEvent[], counterpart: "host" | "user"): JsonObject {
  return {
    events: events.length,
    by_source: commonest(events.map((event) => event.source)),
    [`by_${counterpart}`]: commonest(events.flatMap((event) => event[counterpart] ?? [])),
  };
}

function commonest(names: string[]): JsonObject {
  const counts = [...countBy(names, shortName)].sort(([, a], [, b]) => b - a);
  return Object.fromEntries(counts.slice(0, mostNames));
}

/** For a name that neither the inventory nor the logs know. */
export function similarNames(name: string, known: readonly { name: string }[]): string[] {
  const away = (other: string): number => distance(name.toLowerCase(), other.toLowerCase());
  const names = known.map((record) => shortName(record.name) ?? "");
  return names.sort((a, b) => away(a) - away(b) || compareText(a, b)).slice(0, 5);
}
