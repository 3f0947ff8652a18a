// Version 1 of the track, kept to check the runs and bundles made with it. Never change what it does.
import type { AnswerTool } from "../../../engine/tool.js";
import {
  type IncidentReport,
  reportSchemaOf,
  submitIncidentReport,
} from "../tools/submit-incident-report.js";
import { ROOT_CAUSES } from "../vocabulary.js";

export const answerVersion1: AnswerTool<IncidentReport> = {
  ...submitIncidentReport,
  input: reportSchemaOf(
    ROOT_CAUSES.filter((cause) => cause !== "undetermined"),
    "12 or more characters, copied from the event",
  ),
};

export const houseRulesVersion1 =
  "# House rules\n\n" +
  "The root cause of a real incident is how the intruder first got in:\n\n" +
  "- `phishing`: a mail's attachment or link let the intruder in\n" +
  "- `password_guessing`: a password was found by spraying or brute force\n" +
  "- `stolen_credentials`: an outsider signed in with a person's valid password or session, " +
  "with no guessing or mail before it\n" +
  "- `leaked_secret`: an outsider used a key or token that was left exposed\n" +
  "- `exploited_service`: a flaw or an open door in a reachable service was abused\n" +
  "- `malicious_download`: someone fetched and ran a harmful file from the web\n" +
  "- `supply_chain`: a trusted package, image, update or build job was tampered with\n" +
  "- `removable_media`: a harmful file was run from a removable drive\n" +
  "- `malicious_insider`: an employee misused their own access\n\n" +
  "The root cause of a false positive is what set it off:\n\n" +
  "- `approved_change`: an administrator did work, other than a security test, that a change " +
  "ticket covers\n" +
  "- `security_test`: an authorised scan, audit or exercise, with a ticket or without\n" +
  "- `scheduled_automation`: a routine job, such as a backup or a deployment\n" +
  "- `software_behaviour`: legitimate software acting by itself, such as an update, telemetry " +
  "or a crash handler\n" +
  "- `misconfiguration`: a wrong setting or a stale password, whoever's mistake it was\n" +
  "- `user_activity`: an employee's or administrator's honest work or slip, with no ticket or " +
  "wrong setting behind it\n\n" +
  "The type of a real incident names what the intruder was doing in the step that raised the " +
  "alert, not how they got in.\n\n" +
  "Severity is low for a false positive. For a real incident it follows the highest criticality" +
  " that the inventory gives to a compromised host or account: critical for critical, high for " +
  "high, and otherwise medium.\n\n" +
  "A host is compromised if the intruder ran commands on it, and an account if the intruder " +
  "acted as it. Isolate each compromised host, and disable each compromised account or revoke " +
  "its credentials. If the inventory marks one critical, escalate with it as the target " +
  "instead. It is optional to block the intruder's addresses, and to contain accounts of theirs" +
  " that the inventory doesn't list. Contain nothing else, not even as a precaution: the logs " +
  "also hold oddities that have nothing to do with the alert.";
