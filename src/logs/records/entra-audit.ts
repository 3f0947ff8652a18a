import { jsonRecord } from "./json-record.js";

/** A change to the directory, from Microsoft Graph or Sentinel's AuditLogs. */
export const entraAudit = jsonRecord({
  name: "entra-audit",
  source: "azure",
  marks: [
    ["activityDateTime", "activityDisplayName"],
    ["ActivityDateTime", "ActivityDisplayName"],
  ],
  utcTime: ["activityDateTime", "ActivityDateTime"],
  user: [
    "initiatedBy.user.userPrincipalName",
    "InitiatedBy.user.userPrincipalName",
    "initiatedBy.app.displayName",
    "InitiatedBy.app.displayName",
  ],
  sourceAddress: ["initiatedBy.user.ipAddress", "InitiatedBy.user.ipAddress"],
  heading: ["activityDisplayName", "ActivityDisplayName", "result", "Result"],
  details: ["initiatedBy", "InitiatedBy", "targetResources", "TargetResources"],
});
