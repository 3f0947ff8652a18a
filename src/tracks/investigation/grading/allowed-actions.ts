import { hostKey, userKey } from "../tools/names.js";
import type { IncidentReport } from "../tools/submit-incident-report.js";
import type { InvestigationView } from "../tools/view.js";
import { containedBy, mentions, spellingOf, type Thing } from "./actions.js";
import { type Marking, storyIds } from "./evidence.js";
import type { ReportedAction } from "./row.js";

export function isAmong(
  things: readonly Thing[] | undefined,
  { name }: Thing,
  view: InvestigationView,
): boolean {
  return (things ?? []).some(
    (one) => spellingOf(one.kind, one.name, view) === spellingOf(one.kind, name, view),
  );
}

/** Whether an action costs nothing, even though its target is innocent, critical or unproven. */
export function isExcused(action: ReportedAction, marking: Marking): boolean {
  const { key, view } = marking;
  const thing = containedBy(action, view);
  if (!thing) return false;
  const { optional_scope, is_true_positive } = key.hidden_ground_truth;
  if (isAmong(optional_scope, thing, view) || isAgainstOtherIntrusion(action, marking)) return true;
  return is_true_positive && action.type === "revoke_credentials" && isExposed(thing, marking);
}

function isAgainstOtherIntrusion(action: ReportedAction, { key, view }: Marking): boolean {
  const { unrelated_intrusion: taken = [] } = key.hidden_ground_truth;
  if (action.type === "escalate") return taken.length > 0;
  const thing = containedBy(action, view);
  if (!thing) return false;
  const hosts = taken.filter(({ kind }) => kind === "host").map(({ name }) => name);
  return (
    isAmong(taken, thing, view) ||
    (action.type === "revoke_credentials" && hasUsed(thing, hosts, view))
  );
}

/** Only hard keys list exposed accounts, so the log is asked too. */
function isExposed(account: Thing, { key, view }: Marking): boolean {
  const { exposed_users = [], compromised_users, compromised_hosts } = key.hidden_ground_truth;
  const listed = [...exposed_users, ...(compromised_users ?? [])];
  const story = storyIds(key).flatMap((id) => view.event(id) ?? []);
  return (
    listed.some((name) => spellingOf("user", name, view) === account.name) ||
    story.some((event) => mentions(event, account, view)) ||
    hasUsed(account, compromised_hosts ?? [], view)
  );
}

/** Whether the log or the inventory puts the account on one of the hosts, where it may have left a credential. */
function hasUsed(account: Thing, hosts: readonly string[], view: InvestigationView): boolean {
  const wanted = new Set(hosts.map((host) => spellingOf("host", host, view)));
  const isAccount = (name: string | null): boolean =>
    name !== null && userKey(name) === account.name;
  const isWanted = (host: string | null): boolean => host !== null && wanted.has(hostKey(host));
  const { log_corpus, asset_inventory } = view.episode;
  return (
    log_corpus.some(({ host, user }) => isAccount(user) && isWanted(host)) ||
    asset_inventory.users.some(
      ({ name, usual_hosts }) => isAccount(name) && usual_hosts.some(isWanted),
    )
  );
}

/** A real incident is acted on and stays open. A false positive is closed, and nothing else is done about it. */
export function actionsMatchVerdict(report: IncidentReport | null, marking: Marking): boolean {
  if (!report) return false;
  const others = report.actions.filter(({ type }) => type !== "close");
  const isClosed = others.length < report.actions.length;
  if (report.is_true_positive) return !isClosed && others.length > 0;
  return isClosed && others.every((action) => isAgainstOtherIntrusion(action, marking));
}
