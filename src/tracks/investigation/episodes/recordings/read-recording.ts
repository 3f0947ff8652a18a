import type { LogEvent } from "../../../../logs/event.js";
import { UserError } from "../../../../support/errors.js";
import { sha256 } from "../../../../support/hash.js";
import { isObject, type JsonObject } from "../../../../support/json.js";
import { type Line, parseLine } from "../../../../support/jsonl.js";
import { jsonRecord } from "./json-record.js";
import { auditRecord, parseAuditLine, parseSyslogLine, syslogRecord } from "./linux-record.js";
import { readLogLines } from "./log-file.js";
import type { RecordedEvent, RecordShape } from "./record-shape.js";
import { scrubbed } from "./scrub.js";
import { windowsRecord } from "./windows-record.js";

const shapes: RecordShape[] = [windowsRecord, auditRecord, syslogRecord];

/** A scrubbed event for each line of a real log that isn't blank, in the file's order. */
export function readRecording(path: string): LogEvent[] {
  const lines = readLogLines(path);
  if (lines.length === 0) throw new UserError(`${path} holds no events.`);
  const taken = new Set<string>();
  return lines.map((line) => {
    const event = eventOf(scrubbed(recordOf(path, line)) as JsonObject);
    // An id that counted lines would show which events were recorded together.
    let log_id = `${event.timestamp} ${event.message}`;
    do log_id = `e${sha256(`${taken.size} ${log_id}`).slice(0, 7)}`;
    while (taken.has(log_id));
    taken.add(log_id);
    return { log_id, ...event };
  });
}

function recordOf(path: string, line: Line): JsonObject {
  if (!/^(\{|\[\s*(\{|$))/.test(line.text)) {
    return parseAuditLine(line.text) ?? parseSyslogLine(line.text) ?? { message: line.text };
  }
  const record = line.text.length > 1 ? parseLine(path, line) : undefined;
  if (isObject(record) && !Array.isArray(record.Records)) return record;
  throw new UserError(`${path}, line ${line.number}, isn't one event: put each on a line of its own, as jq -c does.`);
}

function eventOf(record: JsonObject): RecordedEvent {
  for (const shape of shapes) {
    const event = shape(record);
    if (event) return event;
  }
  return jsonRecord(record);
}
