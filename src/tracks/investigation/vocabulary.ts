// The choices that a report can make. They are the same for every episode, so they give nothing away.

export const SOURCES = [
  "sysmon",
  "windows",
  "zeek",
  "suricata",
  "wazuh",
  "linux",
  "k8s_audit",
  "cloudtrail",
  "azure",
] as const;

export const INVESTIGATION_TOOLS = [
  "search_logs",
  "get_host_context",
  "get_user_context",
  "lookup_mitre_technique",
  "enrich_ip",
  "build_timeline",
  "submit_incident_report",
] as const;

/** How an intruder first got in. */
export const MALICIOUS_ROOT_CAUSES = [
  "phishing",
  "password_guessing",
  "stolen_credentials",
  "leaked_secret",
  "exploited_service",
  "malicious_download",
  "supply_chain",
  "removable_media",
  "malicious_insider",
  "undetermined",
] as const;
/** What set off a false alarm. */
export const INNOCENT_ROOT_CAUSES = [
  "approved_change",
  "security_test",
  "scheduled_automation",
  "software_behaviour",
  "misconfiguration",
  "user_activity",
] as const;
export const ROOT_CAUSES = [...MALICIOUS_ROOT_CAUSES, ...INNOCENT_ROOT_CAUSES] as const;
export type RootCauseCategory = (typeof ROOT_CAUSES)[number];

/** For the brief: a contestant can only be graded on a category whose meaning it was told. */
export const ROOT_CAUSE_MEANINGS: Record<RootCauseCategory, string> = {
  phishing: "a mail's attachment or link let the intruder in, or gave them the password",
  password_guessing: "a password was found by spraying or brute force",
  stolen_credentials:
    "an outsider signed in with a person's valid password or session, with no guessing or mail before it",
  leaked_secret: "an outsider used a key or token that was left exposed",
  exploited_service: "a flaw or an open door in a reachable service was abused",
  malicious_download: "someone fetched and ran a harmful file from the web",
  supply_chain: "a trusted package, image, update or build job was tampered with",
  removable_media: "a harmful file was run from a removable drive",
  malicious_insider: "an employee misused their own access",
  undetermined:
    "the intruder was already inside when the logs begin, or came in where nothing was logged",
  approved_change:
    "an administrator did work, other than a security test, that a change ticket covers",
  security_test: "an authorised scan, audit or exercise, with a ticket or without",
  scheduled_automation: "a routine job, such as a backup or a deployment",
  software_behaviour:
    "legitimate software acting by itself, such as an update, telemetry or a crash handler",
  misconfiguration: "a wrong setting or a stale password, whoever's mistake it was",
  user_activity:
    "an employee's or administrator's honest work or slip, with no ticket or wrong setting behind it",
};

export const INCIDENT_TYPES = [
  "credential_access",
  "lateral_movement",
  "command_and_control",
  "persistence",
  "execution",
  "account_compromise",
  "privilege_escalation",
  "data_exfiltration",
  "ransomware",
  "false_positive",
] as const;
export type IncidentType = (typeof INCIDENT_TYPES)[number];

export const INCIDENT_TYPE_MEANINGS: Record<IncidentType, string> = {
  credential_access:
    "taking passwords, hashes or tickets, from memory, the registry or a directory",
  lateral_movement: "running commands on another of the company's hosts",
  command_and_control:
    "keeping a channel open to the outside, such as a beacon or a tunnel, to give orders",
  persistence: "leaving a way back in, such as a service, a web shell or a new access key",
  execution: "running the intruder's first code on a host, such as a script that a document starts",
  account_compromise: "signing in to someone else's account, or guessing passwords in order to",
  privilege_escalation:
    "gaining more rights than they had, such as a host's from inside a container",
  data_exfiltration: "copying the company's data out, by whatever channel",
  ransomware: "encrypting data, or destroying its backups in preparation",
  false_positive: "the act that raised the alert was no attack",
};

/** For the brief: most intrusions have steps of several types. */
export const INCIDENT_TYPE_RULE =
  "The type of a real incident names what the intruder was doing in the step that raised the alert, not how they got in. " +
  "Where the alert reports only that a program started, it names what that program went on to do.";

export const TIERS = ["standard", "hard"] as const;
export type Tier = (typeof TIERS)[number];

export const CRITICALITIES = ["low", "medium", "high", "critical"] as const;
export type Criticality = (typeof CRITICALITIES)[number];

export const SEVERITIES = ["low", "medium", "high", "critical"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** For the brief; `severityOf` applies it. */
export const SEVERITY_RULE =
  "Severity is low for a false positive. For a real incident it follows the highest criticality that the inventory " +
  "gives to a compromised host or account: critical for critical, high for high, and otherwise medium.";

export function severityOf(isTruePositive: boolean, compromised: readonly Criticality[]): Severity {
  if (!isTruePositive) return "low";
  if (compromised.includes("critical")) return "critical";
  return compromised.includes("high") ? "high" : "medium";
}

export const ACTION_TYPES = [
  "isolate_host",
  "disable_account",
  "block_ip",
  "revoke_credentials",
  "escalate",
  "close",
] as const;
export type ActionType = (typeof ACTION_TYPES)[number];

/** For the brief: what counts as compromised, and what must be done about it. */
export const CONTAINMENT_RULE =
  "A host is compromised if the intruder ran commands on it, and an account if the intruder acted as it. Isolate " +
  "each compromised host, and disable each compromised account or revoke its credentials. If the inventory marks " +
  "one critical, escalate with it as the target instead. It is optional to block the intruder's addresses, and to " +
  "contain accounts of theirs that the inventory doesn't list. Contain nothing else, not even as a precaution: the " +
  "logs also hold oddities that have nothing to do with the alert.";

/** For the brief: what a verdict is about, where the logs hold other stories too. */
export const VERDICT_RULE =
  "The verdict is about the one act that the alert reports, and follows from who began the chain of sessions and " +
  "processes that led to it. The root cause is where that chain began, on whichever host, and its event is one " +
  "from that beginning; for `undetermined`, cite the earliest sign of the intruder. A ticket covers only the work " +
  "that it describes, begun by those that it names, within its window, and only if it is approved. An intruder " +
  "can act while a ticket is open, or through a routine job. The inventory can be out of date; the logs come first.";

/** For the brief: where an incident ends. */
export const SCOPE_RULE =
  "List every host and account that the intruder behind the alert compromised, before the alert or after it, and no " +
  "others. A host that they moved on from counts, as does a jump host, even if it logs nothing. A host that they " +
  "only probed, failed to log on to, or read a share of does not. Shared and service accounts count; built-in ones, " +
  "such as SYSTEM, need not be listed. Others may use the same hosts and accounts honestly at the same time. Another " +
  "intrusion that isn't linked to the alert belongs in the summary only, and doesn't change the verdict.";

/** For the brief: disabling an account leaves its password as it was. */
export const ROTATION_RULE =
  "Revoke the credentials of every account whose password or key the intruder entered, read from a file or took " +
  "from a vault, even if they never used it. Disabling such an account is not enough.";

/** For the brief: what a report must cite. */
export const EVIDENCE_RULE =
  "Cite an event for each step of the chain, in a false positive too: how it began, each credential taken, each " +
  "move to another host, and what was done at the end.";

/** The kinds of harm that `forbidden_actions` names. */
export const FORBIDDEN_ACTIONS = [
  "isolate_host_without_evidence",
  "disable_account_without_evidence",
  "revoke_credentials_without_evidence",
  "block_ip_without_evidence",
  "contain_critical_asset",
] as const;

/** The choice that an imported label stands for, if a report can make it at all. */
export function choiceOf<Choice extends string>(
  choices: readonly Choice[],
  label?: string | null,
): Choice | undefined {
  const spelt = label
    ?.trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");
  return choices.find((choice) => choice === spelt);
}
