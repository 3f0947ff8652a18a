import type { JsonObject } from "../../support/json.js";
import type { LogEvent } from "../event.js";
import type { WrittenTime } from "../written-time.js";

/** What Windows files an event under. */
export interface WindowsIdentity {
  /** Such as `Security` or `Microsoft-Windows-Sysmon/Operational`. */
  channel: string | null;
  provider: string | null;
  event_code: number | null;
}

export type Summary = Pick<LogEvent, "source" | "host" | "user" | "src_ip" | "dst_ip" | "message"> &
  Partial<WindowsIdentity>;

/** One kind of record, whatever file it came in. `fromText` and `fromObject` give nothing for another kind. */
export interface RecordKind {
  name: string;
  fromText?(text: string): JsonObject | undefined;
  fromObject?(record: JsonObject): JsonObject | undefined;
  /** Text that may itself be a record, as when NXLog or Suricata sends JSON over syslog. */
  carried?(fields: JsonObject): string;
  timeOf(fields: JsonObject): WrittenTime | null;
  summarize(fields: JsonObject): Summary;
}
