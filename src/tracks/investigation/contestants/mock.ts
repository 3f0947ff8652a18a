import { scriptedProvider } from "../../../engine/provider-type.js";
import { columnOf, isTable } from "../../../engine/table.js";
import { unique } from "../../../support/collections.js";
import type { JsonObject } from "../../../support/json.js";
import { isSuspicious, techniquesIn } from "../baseline/attack-mapper.js";
import { alertIn } from "../brief.js";
import type { InvestigationView } from "../tools/view.js";
import { CRITICALITIES, choiceOf, severityOf } from "../vocabulary.js";
import {
  type Analyst,
  ask,
  cite,
  inTimeOrder,
  type Report,
  type Seen,
  submitReport,
} from "./analyst.js";
import { causeOf, incidentTypeOf, isOwn } from "./mock-rules.js";
import { followTrail, type Trail } from "./mock-trail.js";

const mostCited = 20;
const sessionOrProcess = /(?:LogonId|ProcessId|\bses|\bp?pid)=(\w{4,})/gi;
const builtInAccount = /^(system|root|www-data|(local|network) service)$|\$$/i;

/**
 * A scripted analyst. It pivots through the tools by rules that name no scenario, and has no key.
 */
export const mockProvider = scriptedProvider<InvestigationView>({
  name: "mock",
  kind: "scripted",
  version: 1,
  play: async (attempt) => submitReport(attempt, await investigate(attempt)),
});

export async function investigate(analyst: Analyst): Promise<Report> {
  const alert = alertIn(analyst.brief);
  const trail = await followTrail(analyst, alert);
  const users = accountsOf([alert, ...trail.links]);
  const [technique, ...answers] = await ask(analyst, [
    {
      name: "lookup_mitre_technique",
      args: { query: `${alert.title} ${alert.description}`.slice(0, 500) },
    },
    ...trail.hosts.map((host) => ({ name: "get_host_context", args: { host } })),
    ...users.map((user) => ({ name: "get_user_context", args: { user } })),
  ]);
  const contexts = answers.filter((answer) => answer !== undefined);
  const { category, isAttack, event } = causeOf(alert, trail, contexts);
  const story = storyOf(trail, event);
  const evidence = inTimeOrder(
    unique([...(event ? [event] : []), ...trail.links, ...steps(story)]).slice(0, mostCited),
  );
  const route = trail.hosts.join(", ") || "no host";
  const found = {
    is_true_positive: isAttack,
    root_cause: { category, log_id: event?.log_id, summary: event?.message.slice(0, 200) },
    evidence: evidence.map(cite),
    timeline: evidence.map(({ log_id }) => log_id),
    summary: `Followed the alert through ${route}; the rules say ${category}.`,
  };
  if (!isAttack) {
    return {
      ...found,
      severity: "low",
      incident_type: "false_positive",
      actions: [{ type: "close" }],
    };
  }

  const accounts = accountsOf([alert, ...trail.links, ...(event ? [event] : [])]);
  const contextOf = (name: string) => contexts.find((one) => one.name === name);
  const criticalityOf = (name: string): string => String(contextOf(name)?.criticality);
  const contain = (type: "isolate_host" | "disable_account") => (target: string) => ({
    type: criticalityOf(target) === "critical" ? ("escalate" as const) : type,
    target,
  });
  const compromised = [...trail.hosts, ...accounts];
  const levels = compromised.flatMap((name) => choiceOf(CRITICALITIES, criticalityOf(name)) ?? []);
  const isolations = trail.hosts.map(contain("isolate_host"));
  return {
    ...found,
    severity: severityOf(true, levels),
    incident_type: incidentTypeOf(firstTactics(technique)),
    attack_techniques: techniquesIn([...trail.links, ...story]),
    compromised_hosts: trail.hosts,
    compromised_users: accounts,
    actions: [...isolations, ...accounts.map(contain("disable_account"))],
  };
}

function accountsOf(events: readonly { user: string | null }[]): string[] {
  const named = events.flatMap(({ user }) => (user?.trim() ? user : []));
  return unique(named.filter((user) => !builtInAccount.test(user)));
}

/**
 * What a signature flags from the root cause on, and what shares a session, a process or an
 * outsider with the trail.
 */
function storyOf({ anchors, links, outsiders, events }: Trail, root: Seen | undefined): Seen[] {
  const sessionsAndProcessesOf = ({ host, message }: Seen): string[] =>
    [...message.matchAll(sessionOrProcess)].map(([, id]) => `${host} ${id}`);
  const onTrail = [...anchors, ...links, ...(root ? [root] : [])];
  const ties = new Set(onTrail.flatMap(sessionsAndProcessesOf));
  return events.filter(
    (event) =>
      (isSuspicious(event) && (event.timestamp ?? "") >= (root?.timestamp ?? "")) ||
      sessionsAndProcessesOf(event).some((tie) => ties.has(tie)) ||
      outsiders.some(({ ip, owner }) => !isOwn(owner) && event.message.includes(String(ip))),
  );
}

/**
 * Several logs record one step, and a burst repeats it: each kind of event counts once a minute.
 */
function steps(events: readonly Seen[]): Seen[] {
  const minuteOf = (event: Seen): string => event.timestamp?.slice(0, 16) ?? event.log_id;
  const stepOf = (event: Seen): string => `${minuteOf(event)} ${event.source}`;
  return [...new Map(events.map((event) => [stepOf(event), event])).values()];
}

function firstTactics(techniques: JsonObject | undefined): string {
  return isTable(techniques) ? String(columnOf(techniques, "tactics")[0]) : "";
}
