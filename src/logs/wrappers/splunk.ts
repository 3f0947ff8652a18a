import { isObject } from "../../support/json.js";
import type { Envelope } from "./wrapper.js";

/** A line of Splunk's JSON export. Its last may hold no result. */
export const splunkLine: Envelope = (line) => {
  const { result, preview, lastrow } = line;
  const isSplunk =
    preview !== undefined || (isObject(result) && (result._raw ?? result._time) !== undefined);
  if (!isSplunk) return undefined;
  // A preview's rows come again when the search is done.
  if (isObject(result)) return preview === true ? [] : [{ content: result }];
  return lastrow === true ? [] : undefined;
};

/** A search result, as JSON or as a row of CSV. `_raw` is the record as Splunk received it. */
export const splunkResult: Envelope = (result) =>
  typeof result._raw === "string" ? [{ content: result._raw, notes: result }] : undefined;
