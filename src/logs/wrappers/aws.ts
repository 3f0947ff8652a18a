import { isObject } from "../../support/json.js";
import type { Envelope } from "./wrapper.js";

/** An item of `aws cloudtrail lookup-events`. */
export const cloudTrailLookup: Envelope = ({ CloudTrailEvent }) =>
  typeof CloudTrailEvent === "string" ? [{ content: CloudTrailEvent }] : undefined;

export const eventBridge: Envelope = ({ detail, "detail-type": type }) =>
  String(type).endsWith("via CloudTrail") && isObject(detail) ? [{ content: detail }] : undefined;

const cloudWatchKeys = new Set([
  "id",
  "eventId",
  "logStreamName",
  "timestamp",
  "ingestionTime",
  "message",
]);

/** An event of CloudWatch Logs, from a subscription or from the `aws logs` command. */
export const cloudWatchEvent: Envelope = (event) => {
  if (typeof event.message !== "string" || typeof event.timestamp !== "number") return undefined;
  return Object.keys(event).every((key) => cloudWatchKeys.has(key))
    ? [{ content: event.message, notes: event }]
    : undefined;
};
