import { auditd } from "./auditd.js";
import { azureActivity } from "./azure-activity.js";
import { cloudTrail } from "./cloudtrail.js";
import { ecs } from "./ecs.js";
import { entraAudit } from "./entra-audit.js";
import { entraSignIn } from "./entra-sign-in.js";
import { journald } from "./journald.js";
import { kubernetesAudit } from "./kubernetes-audit.js";
import { logAnalytics } from "./log-analytics.js";
import { microsoft365 } from "./microsoft-365.js";
import type { RecordKind } from "./record-kind.js";
import { sentinelSyslog } from "./sentinel-syslog.js";
import { suricata } from "./suricata.js";
import { syslog } from "./syslog.js";
import { wazuh } from "./wazuh.js";
import { eventTable } from "./windows/event-table.js";
import { eventTree } from "./windows/event-tree.js";
import { eventXml } from "./windows/event-xml.js";
import { getWinEvent } from "./windows/get-winevent.js";
import { nxlog } from "./windows/nxlog.js";
import { splunkClassic } from "./windows/splunk-classic.js";
import { winlogbeat } from "./windows/winlogbeat.js";
import { zeek } from "./zeek.js";

/** The first kind that takes a record reads it, so the narrower come first. */
export const recordKinds: readonly RecordKind[] = [
  eventTree,
  eventXml,
  winlogbeat,
  nxlog,
  getWinEvent,
  splunkClassic,
  eventTable,
  auditd,
  syslog,
  journald,
  sentinelSyslog,
  cloudTrail,
  kubernetesAudit,
  wazuh,
  suricata,
  zeek,
  entraSignIn,
  entraAudit,
  microsoft365,
  azureActivity,
  logAnalytics,
  ecs,
];
