import type { JsonObject } from "../../../support/json.js";
import { textAt } from "../values.js";
import { windowsFields } from "./windows-fields.js";
import { headerKeys, windowsRecord } from "./windows-record.js";

const nxlogsOwnFlag = "ERROR_EVT_UNRESOLVED";

/** NXLog's im_msvistalog puts header and event data side by side, as do scripts that copy its names. */
export const nxlog = windowsRecord({
  name: "nxlog",
  fromObject(record) {
    if (record.EventID === undefined || record.Hostname === undefined) return undefined;
    const system = {
      id: textAt(record, "EventID"),
      channel: textAt(record, "Channel"),
      provider: textAt(record, "SourceName"),
      computer: textAt(record, "Hostname"),
    };
    return windowsFields(system, withDataAsText(record));
  },
});

export function withDataAsText(record: JsonObject): JsonObject {
  const fields = { ...record };
  for (const key in fields) {
    const isTyped = typeof fields[key] === "number" || typeof fields[key] === "boolean";
    if (isTyped && !headerKeys.has(key) && key !== nxlogsOwnFlag) fields[key] = String(fields[key]);
  }
  return fields;
}
