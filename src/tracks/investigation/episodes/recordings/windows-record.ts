import { isObject, type JsonObject } from "../../../../support/json.js";
import { shorten } from "../../../../support/text.js";
import {
  addressAt,
  messageFrom,
  oneLine,
  type RecordedEvent,
  textAt,
  timeAt,
  valueAt,
  without,
} from "./record-shape.js";

const words = (text: string): string[] => text.trim().split(/\s+/);

/** Added by whatever shipped the log: `host` is the collector, not the machine. */
const collectorKeys = new Set(words("@version host port tags SourceModuleName SourceModuleType EventReceivedTime"));
const envelopeKeys = new Set(
  words(`@timestamp TimeCreated EventTime UtcTime EventID Channel SourceName ProviderGuid Hostname Computer Message
    Level Keywords Task Version Opcode OpcodeValue Severity SeverityValue Category EventType EventTypeOrignal
    RecordNumber ThreadID ExecutionProcessID ActivityID UserID AccountName AccountType Domain`),
);
/** What an analyst reads first, in the order of a message. The rest is in the full record. */
const tellingKeys = words(`
  NewProcessName Image SourceImage ProcessName Application CommandLine ParentProcessName ParentImage
  TargetImage GrantedAccess StartFunction ImageLoaded Signed TargetFilename PipeName Device TargetObject Details
  QueryName QueryResults SourceIp SourceAddress SourcePort DestinationIp DestAddress DestinationPort DestPort
  TargetUserName MemberName LogonType AuthenticationPackageName IpAddress WorkstationName Workstation
  ServiceName ServiceFileName ImagePath TicketEncryptionType TaskName ShareName RelativeTargetName
  ObjectType ObjectName ObjectValueName NewValue AttributeLDAPDisplayName AttributeValue AccessMask Properties
  Status SubStatus RuleName ScriptBlockText Payload Query Consumer Destination PrivilegeList
  NewProcessId ProcessId SourceProcessId ParentProcessId TargetLogonId LogonId SubjectLogonId`);
/** The account in these is the one that logs on, not the service that checks it. */
const logonEvents = new Set(words("4624 4625 4627 4634 4647 4768 4769 4770 4771 4776"));

/** An event log record, flat as NXLog and PowerShell write it, or nested as Winlogbeat does. */
export function windowsRecord(written: JsonObject): RecordedEvent | undefined {
  const record = flattened(written);
  const id = textAt(record, "EventID");
  if (id === null || !/^\d+$/.test(id)) return undefined;
  const channel = textAt(record, "Channel", "SourceName") ?? "Windows";
  const isSysmon = /sysmon/i.test(channel);
  const text = textAt(record, "Message") ?? "";
  const fields = without(record, collectorKeys);
  const data = without(fields, envelopeKeys);
  const telling = tellingKeys.filter((key) => textAt(data, key) !== null);
  // Sysmon's text only repeats its fields.
  if (isSysmon && telling.length > 0) delete fields.Message;

  const log = channel.replace(/^Microsoft-Windows-|\/Operational$/gi, "").replace(/^security$/, "Security");
  const category = textAt(record, "Category")?.replace(/ \(rule:.*/, "") ?? "";
  const title = shorten(/^.*?(?=[.:]?\s*[\r\n]|[.:]?$|\. )/.exec(text || category)?.[0] ?? "", 100);
  const details = (telling.length > 0 ? telling : Object.keys(data)).map((key): [string, string | null] => [
    key,
    textAt(data, key),
  ]);
  const user = logonEvents.has(id)
    ? textAt(record, "TargetUserName")
    : textAt(record, "User", "SourceUser", "SubjectUserName", ...(isSysmon ? [] : ["AccountName"]));
  return {
    // One clock for all channels: only Sysmon has UtcTime, and the others' times may be local.
    timestamp: timeAt(record, "@timestamp", "TimeCreated", "EventTime", "UtcTime"),
    source: isSysmon ? "sysmon" : "windows",
    host: textAt(record, "Hostname", "Computer", "ComputerName"),
    user: user?.replace(/^.*\\|@.*/g, "") || null,
    src_ip: addressAt(record, "SourceIp", "SourceAddress", "IpAddress"),
    dst_ip: addressAt(record, "DestinationIp", "DestAddress"),
    message:
      telling.length === 0 && text !== ""
        ? messageFrom(`${log} ${id} ${shorten(oneLine(text), 500)}`, [])
        : messageFrom(`${log} ${id} ${title}`, details),
    fields,
  };
}

function flattened(record: JsonObject): JsonObject {
  const holder = isObject(record.winlog) ? record.winlog : record;
  if (holder.event_id === undefined || holder.computer_name === undefined) return record;
  const [eventData, userData] = [holder.event_data, holder.user_data].map((part) => (isObject(part) ? part : {}));
  return {
    "@timestamp": valueAt(record, "@timestamp") ?? null,
    EventID: holder.event_id,
    Channel: textAt(holder, "channel", "log_name"),
    Hostname: holder.computer_name,
    Message: textAt(record, "message"),
    ...eventData,
    ...userData,
  };
}

/** The same for Sysmon 1 and Security 4688 of one process, and null for other events. */
export function startedProcess({ source, host, fields }: RecordedEvent): string | null {
  const id = String(fields.EventID);
  if (source === "sysmon" && id === "1") return `${host} ${Number(fields.ProcessId)} ${fields.Image}`.toLowerCase();
  return id === "4688" ? `${host} ${Number(fields.NewProcessId)} ${fields.NewProcessName}`.toLowerCase() : null;
}
