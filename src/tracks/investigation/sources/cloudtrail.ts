import { awsId, uuid } from "../world/identifiers.js";
import type { Account } from "../world/model.js";
import type { Recorder } from "../world/recorder.js";
import { iso } from "../world/time.js";
import { type Fields, pairs, present } from "./message.js";

export interface CloudTrailCall {
  /** Such as `iam:CreateAccessKey`. */
  action: string;
  user: Account;
  key: string;
  ip: string;
  agent: string;
  request?: Fields;
  response?: Fields;
  error?: string;
  bytesOut?: number;
}

export function cloudTrail(log: Recorder, call: CloudTrailCall): void {
  const { user, key, ip, agent, request, response, error, bytesOut } = call;
  const [service, eventName = ""] = call.action.split(":");
  const accountId = log.company.awsAccount;
  const isData = service === "s3" && /Object/.test(eventName);
  // Kept apart, since a request can name a user and a key that aren't the caller's.
  const caller = pairs({
    accessKeyId: key,
    sourceIPAddress: ip,
    userAgent: agent,
    errorCode: error,
  });
  const details = pairs({ ...request, responseElements: response, bytesTransferredOut: bytesOut });
  log.write({
    source: "cloudtrail",
    host: null,
    user: user.name,
    src_ip: ip,
    dst_ip: null,
    message: `CloudTrail ${service} ${eventName} by ${user.name}: ${caller}${details && ` request: ${details}`}`,
    fields: present({
      eventVersion: "1.10",
      userIdentity: {
        type: "IAMUser",
        principalId: awsId(log.company.random.fork("principal", user.name), "AIDA"),
        arn: `arn:aws:iam::${accountId}:user/${user.name}`,
        accountId,
        accessKeyId: key,
        userName: user.name,
      },
      eventTime: `${iso(log.now).slice(0, 19)}Z`,
      eventSource: `${service}.amazonaws.com`,
      eventName,
      awsRegion: service === "iam" ? "us-east-1" : "eu-west-2",
      sourceIPAddress: ip,
      userAgent: agent,
      errorCode: error,
      requestParameters: request ?? null,
      responseElements: response ?? null,
      additionalEventData: bytesOut === undefined ? undefined : { bytesTransferredOut: bytesOut },
      requestID: uuid(log.random),
      eventID: uuid(log.random),
      readOnly: /^(Get|List|Describe|Head)/.test(eventName),
      eventType: eventName === "ConsoleLogin" ? "AwsConsoleSignIn" : "AwsApiCall",
      tlsDetails: { tlsVersion: "TLSv1.3", cipherSuite: "TLS_AES_128_GCM_SHA256" },
      managementEvent: !isData,
      recipientAccountId: accountId,
      eventCategory: isData ? "Data" : "Management",
    }),
  });
}
