import { jsonRecord } from "./json-record.js";

/** From Microsoft Graph, diagnostic settings, Sentinel's SigninLogs, Graph's PowerShell module and the portal's CSV. */
export const entraSignIn = jsonRecord({
  name: "entra-sign-in",
  source: "azure",
  marks: [
    ["createdDateTime", "ipAddress"],
    ["createdDateTime", "userPrincipalName", "appDisplayName"],
    ["properties.ipAddress", "properties.userPrincipalName"],
    ["properties.ipAddress", "properties.servicePrincipalName"],
    ["UserPrincipalName", "IPAddress", "ResultType"],
    ["UserPrincipalName", "AppDisplayName"],
    ["CreatedDateTime", "IPAddress"],
    ["CreatedDateTime", "IpAddress"],
    ["Date (UTC)", "Request ID"],
    ["Date (UTC)", "Username"],
    ["Date", "Request ID", "IP address"],
  ],
  // `time` and `TimeGenerated` tell when the record was exported, which may be minutes later.
  utcTime: ["createdDateTime", "properties.createdDateTime", "CreatedDateTime", "Date (UTC)", "TimeGenerated", "time"],
  time: ["Date"],
  user: [
    "userPrincipalName",
    "properties.userPrincipalName",
    "UserPrincipalName",
    "Username",
    "servicePrincipalName",
    "properties.servicePrincipalName",
    "ServicePrincipalName",
    "Service principal name",
  ],
  sourceAddress: ["ipAddress", "properties.ipAddress", "callerIpAddress", "IPAddress", "IpAddress", "IP address"],
  heading: ["operationName", "OperationName", "resultType", "ResultType", "resultDescription"],
  details: [
    ...["userPrincipalName", "servicePrincipalName", "ipAddress", "appDisplayName", "status", "clientAppUsed"].flatMap(
      (name) => [name, `properties.${name}`],
    ),
    ...["UserPrincipalName", "ServicePrincipalName", "IPAddress", "IpAddress", "AppDisplayName", "ResultDescription"],
    ...["Username", "Service principal name", "IP address", "Application", "Status", "Failure reason"],
    ...["location", "properties.location", "Location", "userAgent", "properties.userAgent", "UserAgent", "User agent"],
  ],
});
