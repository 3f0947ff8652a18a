import { isTable, recordsOf } from "../../../engine/table.js";
import type { JsonObject } from "../../../support/json.js";
import type { Alert, Ticket } from "../episode.js";
import type { IncidentType, RootCauseCategory } from "../vocabulary.js";
import type { Seen } from "./analyst.js";
import { isBefore, type Trail } from "./mock-trail.js";

export interface Cause {
  category: RootCauseCategory;
  isAttack: boolean;
  event: Seen | undefined;
}

/** How each kind of initial access shows in one event. The first match wins. */
const initialAccessPatterns: readonly [RootCauseCategory, RegExp][] = [
  ["phishing", /(powershell|cmd|wscript)\.exe.*Parent\w+=.*(WINWORD|EXCEL|OUTLOOK)/i],
  ["malicious_download", /(powershell|cmd|wscript)\.exe.*Parent\w+=.*\\Downloads\\/i],
  ["removable_media", /(wscript|cscript|mshta)\.exe"? "?[E-H]:\\/i],
  ["supply_chain", /postinstall/i],
  [
    "exploited_service",
    /exe=\S*\/(ba|da)?sh\b.*parent=\S*(php-fpm|nginx|httpd|java)|ParentImage=\S*w3wp/,
  ],
];
const failedLogon = /AUTH_FAILED|Failed password|\b4625\b|errorCode=50126/;
const fewestGuesses = 4;
const scheduled = /LogonType=4\b|\bCRON\b|parent=\S*cron/;
const interactiveLogon = /LogonType=(2|7)\b/;

/** `contexts` are those of the hosts and accounts on the trail. */
export function causeOf(alert: Alert, trail: Trail, contexts: readonly JsonObject[]): Cause {
  const before = trail.events.filter((event) => isBefore(event, alert.timestamp));
  const onTrail = before.filter(({ host }) => host !== null && trail.hosts.includes(host));
  const last = (pattern: RegExp) => onTrail.findLast(({ message }) => pattern.test(message));
  const start = last(interactiveLogon) ?? trail.links.at(-1);

  const ticket = coveringTicket(alert, contexts);
  if (ticket) {
    const isTest = /exercise|audit|scan|penetration|security team/i.test(ticket.summary);
    return {
      category: isTest ? "security_test" : "approved_change",
      isAttack: false,
      event: start,
    };
  }
  for (const [category, pattern] of initialAccessPatterns) {
    const event = last(pattern);
    if (event) return { category, isAttack: true, event };
  }
  const unfamiliar = trail.outsiders.find((known) => isUnfamiliar(known, contexts));
  if (unfamiliar) {
    const address = String(unfamiliar.ip);
    return causeFromOutside(before.filter(({ message }) => message.includes(address)));
  }
  const job = last(scheduled);
  return job
    ? { category: "scheduled_automation", isAttack: false, event: job }
    : { category: "user_activity", isAttack: false, event: start };
}

function coveringTicket(alert: Alert, contexts: readonly JsonObject[]): Ticket | undefined {
  const { host, user, timestamp } = alert;
  const tickets = contexts.flatMap(({ change_tickets }) =>
    isTable(change_tickets) ? recordsOf<Ticket>(change_tickets) : [],
  );
  return tickets.find(
    ({ status, hosts, users, window_start, window_end }) =>
      status === "approved" &&
      (host === null || hosts.includes(host)) &&
      (user === null || users.includes(user)) &&
      timestamp !== null &&
      (window_start ?? "") <= timestamp &&
      timestamp <= (window_end ?? ""),
  );
}

/** Neither the company's own address nor one that the inventory gives as usual. */
function isUnfamiliar({ ip, owner }: JsonObject, contexts: readonly JsonObject[]): boolean {
  const isUsual = contexts.some((one) => String(one.usual_behaviour).includes(String(ip)));
  return !isUsual && !isOwn(owner);
}

export function isOwn(owner: unknown): boolean {
  return /office|our own|company/i.test(String(owner));
}

function causeFromOutside(events: readonly Seen[]): Cause {
  const guesses = events.filter(({ message }) => failedLogon.test(message));
  if (guesses.length >= fewestGuesses) {
    return { category: "password_guessing", isAttack: true, event: guesses[0] };
  }
  const [event] = events;
  const usesKey = /accessKeyId|Kubernetes/.test(event?.message ?? "");
  return { category: usesKey ? "leaked_secret" : "stolen_credentials", isAttack: true, event };
}

const typesByTactic: readonly [RegExp, IncidentType][] = [
  [/impact/, "ransomware"],
  [/exfiltration|collection/, "data_exfiltration"],
  [/credential/, "credential_access"],
  [/lateral/, "lateral_movement"],
  [/command/, "command_and_control"],
  [/persistence/, "persistence"],
  [/privilege/, "privilege_escalation"],
  [/initial/, "account_compromise"],
];

export function incidentTypeOf(tactics: string): IncidentType {
  return typesByTactic.find(([pattern]) => pattern.test(tactics.toLowerCase()))?.[1] ?? "execution";
}
