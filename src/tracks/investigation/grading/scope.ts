import { hostKey } from "../tools/names.js";
import type { IncidentReport } from "../tools/submit-incident-report.js";
import { isUnlistedPart, spellingOf } from "./actions.js";
import { isAmong } from "./allowed-actions.js";
import type { Marking } from "./evidence.js";
import { assetF1 } from "./findings.js";
import type { Grade } from "./row.js";

const builtInAccount = /^(?:system|localsystem|root|(?:local|network) ?service)$/;

/** The compromised hosts and accounts. The scope is right if each list that the key has is matched exactly. */
export function gradeScope(
  report: IncidentReport | null,
  marking: Marking,
): Pick<Grade, "host_f1" | "user_f1" | "scope_correct"> {
  const { compromised_hosts, compromised_users } = marking.key.hidden_ground_truth;
  const hosts = gradeList("host", report?.compromised_hosts ?? [], compromised_hosts, marking);
  const users = gradeList("user", report?.compromised_users ?? [], compromised_users, marking);
  const judged = [hosts.isExact, users.isExact].filter((isExact) => isExact !== null);
  return {
    host_f1: hosts.f1,
    user_f1: users.f1,
    scope_correct: judged.length === 0 ? null : report !== null && judged.every(Boolean),
  };
}

function gradeList(
  kind: "host" | "user",
  given: readonly string[],
  gold: readonly string[] | null,
  marking: Marking,
): { f1: number | null; isExact: boolean | null } {
  const { key, view } = marking;
  const wanted = new Set(gold?.map((name) => spellingOf(kind, name, view)));
  const counted = given.filter((written) => {
    const name = spellingOf(kind, written, view);
    return wanted.has(name) || !isOptional(kind, name, marking);
  });
  const f1 = assetF1(kind, counted, gold, marking);
  if (f1 !== null) return { f1, isExact: f1 === 1 };
  if (gold === null && key.hidden_ground_truth.is_true_positive) return { f1, isExact: null };
  return {
    f1,
    isExact: counted.every((name) =>
      isUnlistedPart({ kind, name: spellingOf(kind, name, view) }, marking),
    ),
  };
}

/** What a report may list or leave out. */
function isOptional(kind: "host" | "user", name: string, { key, view }: Marking): boolean {
  const { is_true_positive, optional_scope, compromised_hosts } = key.hidden_ground_truth;
  if (!is_true_positive) return false;
  if (isAmong(optional_scope, { kind, name }, view)) return true;
  if (kind === "host") return false;
  const isHostAccount =
    name.endsWith("$") && compromised_hosts?.some((host) => hostKey(host) === hostKey(name));
  return builtInAccount.test(name) || isHostAccount === true;
}
