import { isObject, type Json, type JsonObject } from "../../support/json.js";
import { recordKinds } from "../records/registry.js";
import { unknownRecord } from "../records/unknown.js";
import { valueAt } from "../records/values.js";
import type { Content, Envelope } from "./wrapper.js";

/** Where a document or a page of an API keeps its records. */
const listPaths = [
  "Records", // CloudTrail
  "records", // Azure's diagnostic settings
  "value", // Microsoft Graph and Azure's REST API
  "hits.hits", // Elasticsearch
  "results", // Splunk
  "Events", // aws cloudtrail lookup-events
  "events", // aws logs filter-log-events
  "logEvents", // a CloudWatch subscription
  "items", // a Kubernetes EventList
];

/** An object of a known kind, or with a time of its own, is an event, whatever lists it has. */
export function holdsRecordsAt(document: JsonObject, path: string): boolean {
  if (!listPaths.includes(path) || unknownRecord.timeOf(document) !== null) return false;
  return !recordKinds.some((kind) => kind.fromObject?.(document));
}

export const list: Envelope = (document) => {
  for (const path of listPaths) {
    const items = valueAt(document, path);
    if (Array.isArray(items) && items.every(isObject) && holdsRecordsAt(document, path)) {
      return items.map((content) => ({ content }));
    }
  }
  return undefined;
};

/** An item of a list, which may be anything. */
export function contentOf(item: Json): Content {
  return isObject(item) || typeof item === "string" ? item : { message: item };
}
