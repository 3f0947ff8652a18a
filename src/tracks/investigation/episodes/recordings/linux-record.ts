import { isObject, type JsonObject } from "../../../../support/json.js";
import { addressAt, messageFrom, type RecordedEvent, textAt, timeAt, without } from "./record-shape.js";

const auditLine = /^(?:node=(\S+) )?type=(\S+) msg=(?:audit\((\d+\.\d+):(\d+)\) ?:?|\?$)(.*)$/s;
const auditPair = /([\w[\]-]+)=(?:"([^"]*)"|([^\s'\p{Cc}]+))/gu;
/** auditd writes these in hex, without quotes, when they hold a space or an odd character. */
const encodedKeys = new Set(["proctitle", "cmd", "name", "cwd", "exe", "comm", "acct", "data"]);
const dullKeys = /^(arch|items?|[es]uid|fsuid|[es]?gid|fsgid|o[ug]id|subj|obj|inode|r?dev|cap_.*|argc|a\d+|ses)$/;
const auditEnvelope = new Set(["node", "type", "audit_time", "audit_id"]);

/** A line of auditd as a record, with its hex decoded so that it can be read, searched and scrubbed. */
export function parseAuditLine(line: string): JsonObject | undefined {
  const [, node, type, time = "", serial = "", rest = ""] = auditLine.exec(line) ?? [];
  if (type === undefined) return undefined;
  const pairs = [...rest.replace(/\bmsg='/, "").matchAll(auditPair)].map(([, key = "", quoted, bare = ""]) => {
    const mayBeHex = encodedKeys.has(key) || (type === "EXECVE" && /^a\d/.test(key));
    const isHex = mayBeHex && /^([\dA-F]{2})+$/.test(bare);
    return [key, quoted ?? (isHex ? Buffer.from(bare, "hex").toString().replaceAll("\0", " ") : bare)];
  });
  return { ...Object.fromEntries(pairs), ...(node && { node }), type, audit_time: time, audit_id: serial };
}

export function auditRecord(record: JsonObject): RecordedEvent | undefined {
  if (record.audit_id === undefined || record.audit_time === undefined) return undefined;
  const entries = Object.entries(without(record, auditEnvelope));
  const argumentList = record.type === "EXECVE" ? entries.filter(([key]) => /^a\d+(\[\d+\])?$/.test(key)) : [];
  const userId = [record.auid, record.uid].find((id) => id !== undefined && id !== "4294967295");
  return {
    timestamp: timeAt(record, "audit_time"),
    source: "linux",
    host: textAt(record, "node"),
    user: textAt(record, "acct", "UID") ?? (typeof userId === "string" ? userId : null),
    src_ip: addressAt(record, "addr"),
    dst_ip: null,
    message: messageFrom(`auditd ${record.type}`, [
      ["command", argumentList.map(([, value]) => value).join(" ")],
      ...entries.filter(([key]) => !dullKeys.test(key)),
      // The records of one call share it.
      ["audit_id", record.audit_id],
    ]),
    fields: record,
  };
}

const syslogLine = /^(?:<\d+>1? ?)?(\d{4}-\S+|[A-Z][a-z]{2} [ \d]?\d [\d:]{8}) (\S+) ([^\s:[]+)(?:\[(\d+)\])?: (.*)$/s;

/** A line of syslog as a record. Its classic time has no year, so it stays text and the event has no timestamp. */
export function parseSyslogLine(line: string): JsonObject | undefined {
  const [, time, host = "", program = "", pid = null, text = ""] = syslogLine.exec(line) ?? [];
  return time === undefined ? undefined : { syslog: { time, host, program, pid, text } };
}

export function syslogRecord({ syslog }: JsonObject): RecordedEvent | undefined {
  if (!isObject(syslog) || typeof syslog.text !== "string") return undefined;
  const timestamp = timeAt(syslog, "time");
  const from = /(?:from |rhost=)(\S+)/.exec(syslog.text)?.[1] ?? null;
  return {
    timestamp,
    source: "linux",
    host: textAt(syslog, "host"),
    user: /(?:(?:password|publickey) for (?:invalid user )?|\buser[= ])([\w.-]+)/.exec(syslog.text)?.[1] ?? null,
    src_ip: addressAt({ from }, "from"),
    dst_ip: null,
    message: messageFrom(`${timestamp === null ? syslog.time : ""} ${syslog.program}: ${syslog.text}`, []),
    fields: syslog,
  };
}
