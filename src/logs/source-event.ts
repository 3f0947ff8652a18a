import type { JsonObject } from "../support/json.js";
import type { Recognised } from "./recognise.js";
import type { Summary, WindowsIdentity } from "./records/record-kind.js";
import { recordKinds } from "./records/registry.js";
import { unknownRecord } from "./records/unknown.js";
import { textAt } from "./records/values.js";
import type { TimeReader } from "./time-reader.js";

/** An event as it was read from a log. `channel`, `provider` and `event_code` are null unless Windows wrote it. */
export interface SourceEvent extends Omit<Summary, keyof WindowsIdentity>, WindowsIdentity {
  /** ISO 8601 in UTC with milliseconds. Null if the record has no full date and time. */
  timestamp: string | null;
  /** Under the source's own names. A Windows event's are flat, and its event data is text. */
  fields: JsonObject;
  /** The name of its kind of record, such as `winlogbeat`, or `unknown`. */
  format: string;
  /** The path as it was given, and then the path within any archive. */
  file: string;
  /** Counts the file's events from 1. */
  number: number;
}

export function eventOf(
  { kind, fields, notes }: Recognised,
  times: TimeReader,
  file: string,
  number: number,
): SourceEvent {
  const own = kind.timeOf(fields);
  // A platform knows the zone and the year that a record may leave out.
  const time = own?.hasZone || !notes ? own : (unknownRecord.timeOf(notes) ?? own);
  const { source, host, user, src_ip, dst_ip, message, channel, provider, event_code } =
    kind.summarize(fields);
  const isOfOneHost =
    source === "linux" || source === "windows" || source === "sysmon" || source === "other";
  return {
    timestamp: times.read(time),
    source,
    host: host ?? (notes && isOfOneHost ? textAt(notes, "host") : null),
    user,
    src_ip,
    dst_ip,
    message,
    channel: channel ?? null,
    provider: provider ?? null,
    event_code: event_code ?? null,
    fields,
    format: kind.name,
    file,
    number,
  };
}

/** The event with other fields, and with the host, account, addresses and message that follow from them. */
export function withFields(event: SourceEvent, fields: JsonObject): SourceEvent {
  const kind = recordKinds.find(({ name }) => name === event.format) ?? unknownRecord;
  const summary = kind.summarize(fields);
  return { ...event, ...summary, host: summary.host ?? event.host, fields };
}
