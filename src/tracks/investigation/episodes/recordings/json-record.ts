import type { JsonObject } from "../../../../support/json.js";
import { addressAt, messageFrom, type RecordedEvent, textAt, timeAt, valueAt } from "./record-shape.js";

interface JsonSource {
  source: string;
  /** A record is of this source if it has all of these. */
  marks: string[];
  /** The values that head its message, and those that follow; everything, if none of the latter is there. */
  heading: string[];
  details: string[];
}

const sources: JsonSource[] = [
  {
    source: "cloudtrail",
    marks: ["eventName", "eventSource"],
    heading: ["eventSource", "eventName"],
    details: [
      "errorCode",
      "sourceIPAddress",
      "userIdentity.arn",
      "userIdentity.accessKeyId",
      "requestParameters",
      "userAgent",
    ],
  },
  {
    source: "k8s_audit",
    marks: ["auditID", "verb"],
    heading: ["verb", "requestURI"],
    details: ["user.username", "sourceIPs", "responseStatus.code", "userAgent", "requestObject.spec"],
  },
  {
    source: "wazuh",
    marks: ["rule.description", "agent"],
    heading: ["rule.description"],
    details: ["full_log", "data"],
  },
  {
    source: "suricata",
    marks: ["event_type", "src_ip", "proto"],
    heading: ["event_type", "alert.signature"],
    details: ["src_ip", "src_port", "dest_ip", "dest_port", "proto", "dns", "http", "tls", "fileinfo", "flow"],
  },
  { source: "suricata", marks: ["event_type", "stats"], heading: ["event_type"], details: ["stats.capture"] },
  { source: "zeek", marks: ["ts", "uid"], heading: ["_path", "@stream"], details: [] },
  {
    source: "azure",
    marks: ["operationName"],
    heading: ["operationName", "operationName.value", "resultType"],
    details: ["callerIpAddress", "caller", "properties.userPrincipalName", "resourceId", "properties"],
  },
  {
    source: "azure",
    marks: ["Operation", "Workload"],
    heading: ["Operation", "ResultStatus"],
    details: ["UserId", "ClientIP", "LogonError", "ObjectId", "Parameters"],
  },
  {
    source: "azure",
    marks: ["operation_name", "subscription_id"],
    heading: ["operation_name.value", "status.value"],
    details: ["caller", "http_request.client_ip_address", "resource_id"],
  },
  { source: "azure", marks: ["TenantId", "TimeGenerated"], heading: ["Type", "OperationName"], details: [] },
];
const otherSource: JsonSource = { source: "other", marks: [], heading: ["message", "Message", "msg"], details: [] };

const timeKeys =
  "eventTime @timestamp timestamp ts time requestReceivedTimestamp TimeGenerated CreationTime _time " +
  "event_timestamp eventTimestamp";
const hostKeys = "agent.name host.name hostname Hostname Computer DeviceName host";
const userKeys =
  "userIdentity.userName userIdentity.sessionContext.sessionIssuer.userName userIdentity.arn user.username user.name " +
  "properties.userPrincipalName properties.initiatedBy.user.userPrincipalName UserPrincipalName UserId caller " +
  "data.dstuser data.srcuser username user";
const sourceKeys =
  "sourceIPAddress src_ip id.orig_h id_orig_h source.ip sourceIPs.0 callerIpAddress ClientIP IPAddress data.srcip " +
  "http_request.client_ip_address";
const destinationKeys = "dst_ip dest_ip id.resp_h id_resp_h destination.ip data.dstip";

/** Any JSON record. Known sources get their name and a shorter message. */
export function jsonRecord(record: JsonObject): RecordedEvent {
  const has = (path: string): boolean => valueAt(record, path) !== undefined;
  const { source, heading, details } = sources.find(({ marks }) => marks.every(has)) ?? otherSource;
  const said = [...heading, ...timeKeys.split(" ")];
  const listed = details.some(has) ? details : Object.keys(record).filter((key) => !said.includes(key));
  return {
    timestamp: timeAt(record, ...timeKeys.split(" ")),
    source,
    // Zeek's `host` is an HTTP header.
    host: source === "zeek" ? null : textAt(record, ...hostKeys.split(" ")),
    user: textAt(record, ...userKeys.split(" ")),
    src_ip: addressAt(record, ...sourceKeys.split(" ")),
    dst_ip: addressAt(record, ...destinationKeys.split(" ")),
    message: messageFrom(
      heading.flatMap((path) => textAt(record, path) ?? []).join(" "),
      listed.map((path) => [path.replace(/^(userIdentity|properties)\./, ""), valueAt(record, path)]),
    ),
    fields: record,
  };
}
