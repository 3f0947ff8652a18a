import type { JsonObject } from "../../support/json.js";
import { summarizeLinuxMessage } from "./linux-message.js";
import type { RecordKind } from "./record-kind.js";
import { textAt, timeAt } from "./values.js";

const classicTime = String.raw`[A-Z][a-z]{2} [ \d]?\d (?:\d{4} )?[\d:.]{8,15}`;
const times = [
  String.raw`\d{4}-\d\d-\d\dT\S+`,
  String.raw`(?:[A-Z][a-z]{2} )?\d{4}-\d\d-\d\d [\d:.]{8,18}(?: UTC|[+-][\d:]+)?`,
  classicTime,
].join("|");
const priorityPart = String.raw`(?:<(\d+)>1? ?)?`;
/** An application's own log has a level where syslog has the host. */
const hostPart = String.raw`(?!(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|CRITICAL) )([\w.:-]+)`;
const programPart = String.raw`([^\s:[]+)(?:\[(\d+)\])?:(?: |$)`;
const classicLine = new RegExp(`^${priorityPart}(${times}) ${hostPart} ${programPart}(.*)$`, "s");
/** Such as "last message repeated 3 times". */
const lineWithoutProgram = new RegExp(
  `^${priorityPart}(${classicTime}) ${hostPart} ()()(.*)$`,
  "s",
);

/** A capture from TCP has each message's length before it. */
const rfc5424Header = /^(?:\d+ )?<(\d{1,3})>1 (\S+) (\S+) (\S+) (\S+) (\S+) (?=-(?: |$)|\[)/;
const element = /\[([^\s\]="]+)((?: [^\s\]="]+="(?:[^"\\]|\\.){0,8192}")*)\]/y;
const parameter = /([^\s="]+)="((?:[^"\\]|\\.)*)"/g;

/** RFC 5424, and the classic line of RFC 3164 with its own time or a full one. */
export const syslog: RecordKind = {
  name: "syslog",
  fromText: (line) => rfc5424Fields(line) ?? classicFields(line),
  carried: (fields) => String(fields.text),
  timeOf: (fields) => timeAt(fields, "time"),
  summarize(fields) {
    // The classic time has no year, so the event has no timestamp and its message shows the time.
    const time = timeAt(fields, "time") ? "" : (fields.time ?? "");
    return summarizeLinuxMessage(
      textAt(fields, "host"),
      `${time} ${fields.program ?? ""}`,
      String(fields.text),
    );
  },
};

function classicFields(line: string): JsonObject | undefined {
  const match = classicLine.exec(line) ?? lineWithoutProgram.exec(line);
  const [, priority, time, host = "", program, pid, text = ""] = match ?? [];
  if (time === undefined) return undefined;
  return {
    time,
    host,
    program: program || null,
    pid: pid || null,
    text,
    ...(priority && { priority }),
  };
}

function rfc5424Fields(line: string): JsonObject | undefined {
  const [header, ...parts] = rfc5424Header.exec(line) ?? [];
  if (header === undefined) return undefined;
  const [priority = null, time = null, host = null, program = null, pid = null, msgid = null] =
    parts.map((part) => (part === "-" ? null : part));
  const elements: JsonObject = {};
  let end = header.length;
  element.lastIndex = end;
  for (let match = element.exec(line); match; match = element.exec(line)) {
    const [, id = "", parameters = ""] = match;
    const pairs = [...parameters.matchAll(parameter)];
    elements[id] = Object.fromEntries(
      pairs.map(([, key, value = ""]) => [key, value.replace(/\\(["\\\]])/g, "$1")]),
    );
    end = element.lastIndex;
  }
  const text = line.slice(end).replace(/^-? ?\ufeff?/, "");
  return { time, host, program, pid, text, priority, msgid, structured_data: elements };
}
