import { jsonRecord } from "./json-record.js";

/** As AWS writes it, and as Sentinel's AWSCloudTrail table does. */
export const cloudTrail = jsonRecord({
  name: "cloudtrail",
  source: "cloudtrail",
  marks: [
    ["eventName", "eventSource"],
    ["EventName", "EventSource", "AwsEventId"],
  ],
  utcTime: ["eventTime", "TimeGenerated"],
  user: [
    "userIdentity.userName",
    "userIdentity.sessionContext.sessionIssuer.userName",
    "userIdentity.arn",
    "userIdentity.onBehalfOf.userId",
    "UserIdentityUserName",
    "SessionIssuerUserName",
    "UserIdentityArn",
  ],
  sourceAddress: ["sourceIPAddress", "SourceIpAddress"],
  heading: ["eventSource", "eventName", "EventSource", "EventName"],
  details: [
    "errorCode",
    "sourceIPAddress",
    "userIdentity.arn",
    "userIdentity.accessKeyId",
    "requestParameters",
    "userAgent",
  ],
});
