import type { Json } from "../../support/json.js";
import { summarizeLinuxMessage } from "./linux-message.js";
import type { RecordKind } from "./record-kind.js";
import { textAt, utcTimeAt } from "./values.js";

export const journald: RecordKind = {
  name: "journald",
  fromObject(record) {
    if (record.__REALTIME_TIMESTAMP === undefined && record.__CURSOR === undefined)
      return undefined;
    return Array.isArray(record.MESSAGE) ? { ...record, MESSAGE: textOf(record.MESSAGE) } : record;
  },
  timeOf: (fields) => utcTimeAt(fields, "_SOURCE_REALTIME_TIMESTAMP", "__REALTIME_TIMESTAMP"),
  summarize(fields) {
    const program = textAt(fields, "SYSLOG_IDENTIFIER", "_COMM", "_SYSTEMD_UNIT") ?? "journal";
    return summarizeLinuxMessage(
      textAt(fields, "_HOSTNAME"),
      program,
      String(fields.MESSAGE ?? ""),
    );
  },
};

/** journalctl writes a list of bytes for text with control characters, and of texts for a field given twice. */
function textOf(parts: Json[]): string {
  return parts.every((part) => typeof part === "number")
    ? Buffer.from(parts).toString()
    : parts.join("\n");
}
