import type { JsonObject } from "../../../support/json.js";
import { shorten } from "../../../support/text.js";
import type { WrittenTime } from "../../written-time.js";
import { type Detail, messageFrom, oneLine } from "../message.js";
import type { RecordKind, Summary } from "../record-kind.js";
import { addressAt, textAt, timeAt, utcTimeAt, words } from "../values.js";
import { headerText } from "./windows-fields.js";

/** Added by whatever shipped the log: `host` is the collector, not the machine. */
export const collectorKeys = new Set(
  words("@version host port tags SourceModuleName SourceModuleType EventReceivedTime"),
);
/** The header's names in all shipments. They say nothing of what happened. */
export const headerKeys = new Set([
  ...collectorKeys,
  ...words(`@timestamp TimeCreated EventTime UtcTime EventID Channel SourceName ProviderGuid Hostname Computer Message
    Level Keywords Task Version Opcode OpcodeValue Severity SeverityValue Category EventType EventTypeOrignal
    RecordNumber ThreadID ExecutionProcessID ActivityID UserID AccountName AccountType Domain
    Provider_Name Provider_Guid Provider_EventSourceName EventID_Qualifiers EventRecordID Security_UserID
    Execution_ProcessID Execution_ThreadID Correlation_ActivityID Correlation_RelatedActivityID
    TenantId TimeGenerated SourceSystem EventSourceName EventLog EventCode LogName ComputerName`),
]);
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
const logonEvents = new Set(words("4624 4625 4627 4634 4647 4768 4769 4770 4771 4776 4800 4801"));
// The names in small letters and with underscores are Splunk's.
const loggedOnKeys = words("TargetUserName TargetAccount Account user");
const actorKeys = words("User SourceUser SubjectUserName");
const headerAccountKeys = words("AccountName Account winlog.user.name user");
const sourceAddressKeys = words(
  "SourceIp SourceAddress IpAddress ClientAddress ClientIP Source_Network_Address src_ip",
);

/** A way of shipping Windows events. It need only give the flat fields: the rest follows from them. */
export function windowsRecord(
  shipment: Pick<RecordKind, "name" | "fromText" | "fromObject">,
): RecordKind {
  return { ...shipment, timeOf, summarize };
}

/** One clock for all channels: only Sysmon has `UtcTime`, and the others' times may be local. */
function timeOf(fields: JsonObject): WrittenTime | null {
  const time =
    timeAt(fields, "@timestamp", "System_TimeCreated", "TimeCreated", "EventTime", "_time") ??
    utcTimeAt(fields, "UtcTime", "TimeGenerated", "SystemTime") ??
    timeAt(fields, "Date and Time", "TimeGenerated [Local Time]", "timestamp", "Timestamp");
  return time && !time.hasZone ? { ...time, inUtc: timeAt(fields, "UtcTime")?.monthFirst } : time;
}

function summarize(fields: JsonObject): Summary {
  const id = headerText(fields, "EventID") ?? "";
  const channel = headerText(fields, "Channel")?.replace(/^security$/, "Security") ?? null;
  const provider = headerText(fields, "Provider_Name");
  const log = channel ?? provider ?? "Windows";
  const isSysmon = /sysmon/i.test(log);
  return {
    source: isSysmon ? "sysmon" : "windows",
    host: headerText(fields, "Computer"),
    user: accountOf(fields, id, isSysmon),
    src_ip: addressAt(fields, ...sourceAddressKeys),
    dst_ip: addressAt(fields, "DestinationIp", "DestAddress"),
    message: messageOf(fields, `${log.replace(/^Microsoft-Windows-|\/Operational$/gi, "")} ${id}`),
    channel,
    provider,
    event_code: Number(id),
  };
}

/** Without its domain. Sysmon's header names the account that Sysmon runs as, so only its event data counts. */
function accountOf(fields: JsonObject, id: string, isSysmon: boolean): string | null {
  const keys = logonEvents.has(id)
    ? loggedOnKeys
    : isSysmon
      ? actorKeys
      : [...actorKeys, ...headerAccountKeys];
  return textAt(fields, ...keys)?.replace(/^.*\\|@.*/g, "") || null;
}

export function tellingKeysOf(fields: JsonObject): string[] {
  return tellingKeys.filter((key) => fields[key] !== undefined && textAt(fields, key) !== null);
}

function messageOf(fields: JsonObject, heading: string): string {
  const text = textAt(fields, "Message") ?? "";
  const telling = tellingKeysOf(fields);
  if (telling.length === 0 && text !== "")
    return messageFrom(`${heading} ${shorten(oneLine(text), 500)}`, []);
  const category = textAt(fields, "Category")?.replace(/ \(rule:.*/, "") ?? "";
  const title = shorten(
    /^.*?(?=[.:]?\s*[\r\n]|[.:]?$|\. )/.exec((text || category).slice(0, 1000))?.[0] ?? "",
    100,
  );
  const keys =
    telling.length > 0 ? telling : Object.keys(fields).filter((key) => !headerKeys.has(key));
  return messageFrom(
    `${heading} ${title}`,
    keys.map((key): Detail => [key, textAt(fields, key)]),
  );
}
