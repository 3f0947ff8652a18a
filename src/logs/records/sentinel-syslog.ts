import { summarizeLinuxMessage } from "./linux-message.js";
import type { RecordKind } from "./record-kind.js";
import { textAt, utcTimeAt } from "./values.js";

/** A row of Sentinel's Syslog table. */
export const sentinelSyslog: RecordKind = {
  name: "sentinel-syslog",
  fromObject: (record) => (typeof record.SyslogMessage === "string" ? record : undefined),
  timeOf: (fields) => utcTimeAt(fields, "EventTime", "TimeGenerated"),
  summarize(fields) {
    const program = textAt(fields, "ProcessName") ?? "syslog";
    return summarizeLinuxMessage(
      textAt(fields, "HostName", "Computer"),
      program,
      String(fields.SyslogMessage),
    );
  },
};
