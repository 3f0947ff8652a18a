import { splitCsvLine } from "../../../support/input/csv.js";
import type { FileHead, FlowFormat, FlowRecord, TextOf } from "./format.js";
import { firstOf } from "./prefixes.js";
import { lineRecords } from "./records/line-records.js";

/**
 * Where syslog has each field, counted from the log's type. New releases of PAN-OS only add fields
 * at the end.
 */
const positions = Object.entries({
  Subtype: 1,
  "Generate Time": 3,
  "Source address": 4,
  "Destination address": 5,
  "Session ID": 19,
  "Source Port": 21,
  "Destination Port": 22,
  "IP Protocol": 26,
  "Bytes Sent": 29,
  "Bytes Received": 30,
  Packets: 31,
  "Start Time": 32,
  "Elapsed Time": 33,
  "Packets Sent": 41,
  "Packets Received": 42,
});
/** Up to the elapsed time. */
const fewestFields = 34;

const delimiters = [",", ";", "\t"];
const trafficLine = /^[^{]*?[,;\t]"?TRAFFIC"?[,;\t]"?(start|end|drop|deny)"?[,;\t]/;
const zonedTime = /^\d{4}-\d\d-\d\dT[\d:.]+[+-]\d\d:\d\d$/;

/** A line's fields from the log's type on. Any syslog header is part of a field before it. */
function trafficFields(line: string, delimiter: string): string[] {
  const cells = splitCsvLine(line, delimiter);
  const type = cells.indexOf("TRAFFIC");
  return type < 0 || type > 4 ? [] : cells.slice(type);
}

/**
 * The delimiter of a file of syslog lines. An export has the same fields, but also a header, which
 * says more.
 */
function syslogDelimiter({ lines }: FileHead): string | undefined {
  if (lines.some((line) => /(source address|receive.time)"?\s*[,;\t]/i.test(line)))
    return undefined;
  const line = lines.find((other) => trafficLine.test(other.slice(0, 500)));
  return delimiters.find(
    (delimiter) => line && trafficFields(line, delimiter).length >= fewestFields,
  );
}

function recordOf(line: string, delimiter: string): FlowRecord {
  const fields = trafficFields(line, delimiter);
  if (fields.length === 0 && !trafficLine.test(line.slice(0, 500))) return { kind: "skipped" };
  if (fields.length < fewestFields)
    return { kind: "rejected", reason: "it has too few fields for a traffic log" };
  const cells = Object.fromEntries(
    positions.filter(([, at]) => at < fields.length).map(([name, at]) => [name, fields[at] ?? ""]),
  );
  const exactTime = fields.findLast((field) => zonedTime.test(field));
  return { kind: "flow", cells: exactTime ? { ...cells, "High Res Timestamp": exactTime } : cells };
}

/**
 * Only PAN-OS 10's exact time names a zone. It is the zone of the other times if it shows the same
 * hour as they do.
 */
function zonedStart(text: TextOf): string {
  const exact = firstOf(text, "High Res Timestamp", "High Resolution Timestamp");
  const hourOf = (time: string): string => `translate(left(${time}, 13), '/T', '- ')`;
  const generated = firstOf(text, "Generate Time", "Generated Time");
  const zone = `CASE WHEN ${hourOf(exact)} = ${hourOf(generated)} THEN regexp_extract(${exact}, '[+-]\\d\\d:\\d\\d$') END`;
  return `${text("Start Time")} || coalesce(${zone}, '')`;
}

export const paloAlto: FlowFormat = {
  name: "palo-alto",
  title: "Palo Alto traffic log",
  columns: {
    src_ip: ["Source address"],
    dst_ip: ["Destination address"],
    ts_start: ["Start Time"],
    protocol: ["IP Protocol", "Protocol"],
    src_port: ["Source Port"],
    dst_port: ["Destination Port"],
    bytes_out: ["Bytes Sent"],
    bytes_in: ["Bytes Received"],
    pkts_out: ["Packets Sent", "pkts_sent"],
    pkts_in: ["Packets Received", "pkts_received"],
    flow_duration_s: ["Elapsed Time (sec)", "Elapsed Time"],
    label: ["label"],
  },
  fallbackColumns: { bytes_total: ["Bytes"], pkts_total: ["Packets"] },
  // Threat logs have the addresses too, but no counts.
  recognises: (has) =>
    has("Source address") &&
    has("Bytes", "Bytes Sent", "Elapsed Time (sec)") &&
    has(
      "Receive Time",
      "Generate Time",
      "Elapsed Time (sec)",
      "Threat/Content Type",
      "NAT Source IP",
    ),
  whyMissing: {
    times: 'export it again with "Start Time", since the other times are those of the log entry',
  },
  records: {
    claims: (head) => syslogDelimiter(head) !== undefined,
    read(input, context) {
      const delimiter = syslogDelimiter(context.head) ?? ",";
      return lineRecords(input, context, (line) => recordOf(line, delimiter));
    },
  },
  // Other logs, such as those of threats, may follow under the same header.
  skips: (text) =>
    `upper(${text("Type")}) IN ('THREAT', 'SYSTEM', 'CONFIG', 'DECRYPTION', 'USERID', 'HIPMATCH')`,
  derives: (text, has) => ({
    ...(has("High Res Timestamp", "High Resolution Timestamp") && { ts_start: zonedStart(text) }),
    // A dropped packet has the id 0. With no ids, its ends and its start name a session.
    uid: has("Session ID") ? `nullif(${text("Session ID")}, '0')` : text("Start Time"),
  }),
  isSnapshot: (text) =>
    `coalesce(lower(${firstOf(text, "Threat/Content Type", "Subtype", "Type")}) = 'start', false)`,
};
