import { jsonRecord } from "./json-record.js";

/** The unified audit log, and Sentinel's OfficeActivity table. */
export const microsoft365 = jsonRecord({
  name: "microsoft-365",
  source: "azure",
  marks: [
    ["Operation", "Workload"],
    ["Operation", "OfficeWorkload"],
    ["Operation", "CreationTime", "UserId"],
  ],
  utcTime: ["CreationTime", "TimeGenerated"],
  host: ["DeviceName"],
  user: ["UserId"],
  sourceAddress: ["ClientIP", "ClientIPAddress", "Client_IPAddress", "ActorIpAddress"],
  heading: ["Operation", "ResultStatus"],
  details: ["UserId", "ClientIP", "ClientIPAddress", "LogonError", "ObjectId", "Parameters"],
});
