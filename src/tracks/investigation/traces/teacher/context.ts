import type { Call } from "../../../../engine/journal/events.js";
import { isTable, recordsOf } from "../../../../engine/table.js";
import type { JsonObject } from "../../../../support/json.js";
import type { Alert, Ticket } from "../../episode.js";
import { scenarios } from "../../scenarios/registry.js";
import type { Notebook } from "./notebook.js";

// The teacher's look-ups of hosts, accounts and addresses, and its remarks on their results.

export function contextCall(name: string, { names }: Notebook): Call {
  return names.hosts.has(name)
    ? { name: "get_host_context", args: { host: name } }
    : { name: "get_user_context", args: { user: name } };
}

export function remarkOnAddress(record: JsonObject): string {
  const { ip, host, internal, owner, reputation, first_seen } = record;
  if (host) return `${ip} is ${host}.`;
  if (internal) return `${ip} is internal, but no host in the inventory has it.`;
  const since = first_seen ? `, first seen ${String(first_seen).slice(0, 10)}` : "";
  const details = `${owner ?? "owner unknown"}${since}`;
  return `${ip} is public (${details}); its reputation, ${reputation}, is only a hint.`;
}

export function remarkOnCriticality(records: readonly JsonObject[]): string {
  const levels = records.map(({ name, criticality }) => `${name} ${criticality}`);
  return `Criticality: ${levels.join(", ")}.`;
}

/** Quotes the last sentence, which is where the inventory says what is special about an asset. */
export function remarkOnUsualBehaviour({ name, usual_behaviour }: JsonObject): string {
  const sentences = String(usual_behaviour ?? "").split(/(?<=\.) (?=[A-Z])/);
  return sentences.at(-1) ? `Of ${name} the inventory says: "${sentences.at(-1)}"` : "";
}

/** Why a ticket doesn't cover the alert, as far as its status, window and names tell. */
function whyNotCovering(ticket: Ticket, { host, user, timestamp }: Alert): string | undefined {
  if (ticket.status !== "approved") return `was ${ticket.status}`;
  const [start, end, time] = [ticket.window_start ?? "", ticket.window_end ?? "", timestamp ?? ""];
  if (time < start || time > end) {
    return `is for ${start.slice(0, 10) === time.slice(0, 10) ? "other hours" : "another day"}`;
  }
  if (host && !ticket.hosts.includes(host)) return `doesn't name ${host}`;
  return user && !ticket.users.includes(user) ? `doesn't name ${user}` : undefined;
}

/**
 * A remark on the tickets shown for the alert's host and account, and the ticket that covers the
 * work, if any.
 */
export function assessTickets(
  alert: Alert,
  notebook: Notebook,
): { remark: string; covering?: Ticket } {
  const tables = [alert.host, alert.user]
    .map((name) => notebook.lookUps.get(name ?? "")?.change_tickets)
    .filter(isTable);
  if (tables.length === 0) return { remark: "" };
  const all = tables.flatMap((table) => recordsOf<Ticket>(table));
  const tickets = [...new Map(all.map((ticket) => [ticket.ticket_id, ticket])).values()];
  if (tickets.length === 0) return { remark: "There is no change ticket." };

  const { scenario_name, hidden_ground_truth } = notebook.key;
  const cause = scenarios
    .get(scenario_name)
    .innocents.find(({ category }) => category === hidden_ground_truth.root_cause?.category);
  const covers = (ticket: Ticket): boolean =>
    ticket.summary === cause?.ticket && whyNotCovering(ticket, alert) === undefined;
  const covering = tickets.find(covers);
  if (covering) {
    return {
      covering,
      remark: `${covering.ticket_id} is approved, and fits the names, the time and the work.`,
    };
  }
  const reasons = tickets.map((ticket) => {
    return `${ticket.ticket_id} ${whyNotCovering(ticket, alert) ?? "is for other work"}`;
  });
  const more = reasons.length > 4 ? ", and so on" : "";
  return { remark: `No ticket covers it: ${reasons.slice(0, 4).join(", ")}${more}.` };
}
