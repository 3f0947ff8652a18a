import type { LogEvent } from "../../../../logs/event.js";
import { without } from "../../../../logs/records/values.js";
import { collectorKeys, tellingKeysOf } from "../../../../logs/records/windows/windows-record.js";
import type { SourceEvent } from "../../../../logs/source-event.js";
import type { JsonObject } from "../../../../support/json.js";

/** NXLog's own names for the last two are `Hostname` and `SourceName`. */
const nxlogRepeats = new Set([...collectorKeys, "Computer", "Provider_Name"]);

/** A Windows event's fields, less those that a contestant would pay to read twice. */
export function withoutRepeats({ source, format, fields }: SourceEvent): JsonObject {
  // Sysmon's text only repeats its fields.
  const isTextRepeated = source === "sysmon" && tellingKeysOf(fields).length > 0;
  const repeats = format === "nxlog" ? nxlogRepeats : collectorKeys;
  return without(fields, isTextRepeated ? new Set([...repeats, "Message"]) : repeats);
}

/** The same for Sysmon 1 and Security 4688 of one process, and null for other events. */
export function startedProcess({ source, host, fields }: LogEvent): string | null {
  const id = String(fields.EventID);
  if (source === "sysmon" && id === "1") return `${host} ${Number(fields.ProcessId)} ${fields.Image}`.toLowerCase();
  return id === "4688" ? `${host} ${Number(fields.NewProcessId)} ${fields.NewProcessName}`.toLowerCase() : null;
}
