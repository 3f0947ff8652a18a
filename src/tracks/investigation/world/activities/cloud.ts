import { type CloudTrailCall, cloudTrail } from "../../sources/cloudtrail.js";
import type { Fields } from "../../sources/message.js";
import { awsId } from "../identifiers.js";
import { type Account, type Origin, type Outsider, placeOf } from "../model.js";
import type { Recorder } from "../recorder.js";
import { type ConnectOptions, connect } from "./network.js";

/** Who calls a cloud or cluster API, and from where. */
export interface Caller {
  user: Account;
  from: Origin;
  agent?: string;
  /** An AWS access key. The default is the account's usual one. */
  key?: string;
}

function connectionKey(from: Origin, api: Outsider): string {
  return `cloud ${placeOf(from).ip} ${api.ip}`;
}

/**
 * The address that a cloud service sees. From inside it is the office's, and only the connection
 * tells which host called.
 */
export function reachCloud(log: Recorder, from: Origin, api: Outsider): Outsider {
  const place = placeOf(from);
  if (place.type === "outsider") return place;
  if (log.isFirst(connectionKey(from, api))) log.incidentally(() => connect(log, from, api));
  return log.company.office;
}

/**
 * A connection to a cloud service that is evidence in itself. The calls that follow go through it.
 */
export function connectToCloud(
  log: Recorder,
  from: Origin,
  api: Outsider,
  options?: ConnectOptions,
): void {
  log.isFirst(connectionKey(from, api));
  connect(log, from, api, options);
}

export function usualKey(log: Recorder, user: Account): string {
  return awsId(log.company.random.fork("key", user.name), "AKIA");
}

/** Any AWS call, such as `iam:ListUsers`. */
export function aws(
  log: Recorder,
  caller: Caller,
  action: string,
  request?: Fields,
  result: Pick<CloudTrailCall, "response" | "error" | "bytesOut"> = {},
): void {
  const { user, agent = "aws-cli/2.22.7", key = usualKey(log, user) } = caller;
  cloudTrail(log, {
    action,
    user,
    key,
    agent,
    ip: reachCloud(log, caller.from, log.company.awsApi).ip,
    request,
    ...result,
  });
}

/** Returns the new key, for a later `Caller`. */
export function createAccessKey(log: Recorder, caller: Caller, owner: Account): string {
  const accessKeyId = awsId(log.random, "AKIA");
  const response = { accessKey: { accessKeyId, userName: owner.name, status: "Active" } };
  aws(log, caller, "iam:CreateAccessKey", { userName: owner.name }, { response });
  return accessKeyId;
}

export function getObject(
  log: Recorder,
  caller: Caller,
  bucketName: string,
  key: string,
  bytes = log.random.int(2e4, 9e6),
): void {
  aws(log, caller, "s3:GetObject", { bucketName, key }, { bytesOut: bytes });
}
