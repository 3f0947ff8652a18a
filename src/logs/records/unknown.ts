import { jsonRecord } from "./json-record.js";
import { words } from "./values.js";

/** A record of no known kind. Its common names are taken at their word, and the reader warns of that. */
export const unknownRecord = jsonRecord({
  name: "unknown",
  source: "other",
  marks: [],
  time: words(`eventTime @timestamp timestamp Timestamp ts time Time requestReceivedTimestamp TimeGenerated CreationTime
    _time event_timestamp eventTimestamp`),
  host: words("host.name hostname Hostname Computer DeviceName host"),
  user: words("user.username user.name UserPrincipalName UserId caller username user"),
  sourceAddress: words(
    "sourceIPAddress src_ip id.orig_h source.ip callerIpAddress ClientIP IPAddress",
  ),
  destinationAddress: words("dst_ip dest_ip id.resp_h destination.ip"),
  heading: ["message", "Message", "msg", "_raw"],
});
