import { UserError } from "../../../support/errors.js";
import { csvRows, likeliestDelimiter, splitCsvLine } from "../../../support/input/csv.js";
import type { Input } from "../../../support/input/input.js";
import { jsonItems } from "../../../support/input/json.js";
import { isObject, type Json } from "../../../support/json.js";
import type { FileHead, FlowRecord, RecordContext, RecordReader } from "./format.js";
import { jsonStart } from "./records/json-records.js";

/** The fields of a record in the default format. */
export const defaultFields =
  "version account-id interface-id srcaddr dstaddr srcport dstport protocol packets bytes start end action log-status".split(
    " ",
  );

const defaultRecord =
  /^\d+ \S+ \S+( [\da-f.:-]+){2}( [\d-]+){5}( \d+){2} (ACCEPT|REJECT|-) (OK|NODATA|SKIPDATA)\b/i;
/** A record in any format is plain words, and nearly always names a network interface. */
const anyRecord = String.raw`(?:[\w.:/-]+ )*eni-\w+ [\w.:/ -]+`;

/** One event of CloudWatch Logs. Null stands for one that holds no record. */
interface Message {
  text: string | null;
  line?: number;
}

/**
 * Where a CSV file has its header and its messages. A file that has the fields as columns is an
 * ordinary table.
 */
function messageColumn({
  lines,
}: FileHead): { delimiter: string; line: number; index: number } | undefined {
  const at = lines
    .slice(0, 20)
    .findIndex((line) => /(^|[,;\t|])\W*message\W*([,;\t|]|$)/i.test(line.slice(0, 2000)));
  const header = lines[at];
  if (header === undefined || /srcaddr|source\.ip|[{}]/i.test(header)) return undefined;
  const delimiter = likeliestDelimiter([header]);
  const index = splitCsvLine(header, delimiter).findIndex((name) => /^@?message$/i.test(name));
  const isRecord = (line: string): boolean =>
    new RegExp(`^${anyRecord}$`).test(splitCsvLine(line, delimiter)[index] ?? "");
  return lines.slice(at + 1).some(isRecord) ? { delimiter, line: at + 1, index } : undefined;
}

function isJsonOfRecords(head: FileHead): boolean {
  const start = jsonStart(head);
  // Elastic's documents keep the message beside the fields that they made of it.
  if (/"(source|source\.ip|srcaddr)"\s*:/i.test(start)) return false;
  return new RegExp(String.raw`"@?message"\s*(:|,\s*"value"\s*:)\s*"${anyRecord}"`).test(start);
}

function messagesIn(item: Json): Message[] {
  // A row of `aws logs get-query-results` is a list of fields.
  if (Array.isArray(item)) {
    const field = item.filter(isObject).find((pair) => pair.field === "@message");
    return messagesIn({ message: field?.value ?? null });
  }
  if (!isObject(item) || item.messageType === "CONTROL_MESSAGE") return [{ text: null }];
  if (Array.isArray(item.logEvents)) return item.logEvents.filter(isObject).map(messageOf);
  return [messageOf(item)];
}

function messageOf(event: { [key: string]: Json }): Message {
  const text = event.message ?? event["@message"];
  return { text: typeof text === "string" ? text : "" };
}

async function* messagesOf(input: Input, head: FileHead): AsyncGenerator<Message[]> {
  const column = messageColumn(head);
  if (!column) {
    const [, list] = /^\{[^[]*"(events|results)"\s*:\s*\[/.exec(jsonStart(head)) ?? [];
    for await (const items of jsonItems(input, { within: list ? [list] : [] }))
      yield items.flatMap(messagesIn);
    return;
  }
  const batch: Message[] = [];
  for await (const { cells, line } of csvRows(input, {
    delimiter: column.delimiter,
    fromLine: column.line + 1,
  })) {
    const text = cells[column.index] ?? "";
    const isHeaderAgain = /^\s*@?message\s*$/i.test(text);
    if (!isHeaderAgain) batch.push({ text, line });
    if (batch.length === 4096) yield batch.splice(0);
  }
  yield batch;
}

async function* readMessages(
  input: Input,
  { head, note }: RecordContext,
): AsyncGenerator<FlowRecord[]> {
  const seen = { default: false, longer: false };

  function recordOf({ text }: Message): FlowRecord {
    if (text === null) return { kind: "skipped" };
    const record = text.trim();
    if (!defaultRecord.test(record))
      return { kind: "rejected", reason: "its message is no record in the default format" };
    const values = record.split(" ");
    seen.default = true;
    seen.longer ||= values.length > defaultFields.length;
    return {
      kind: "flow",
      cells: Object.fromEntries(defaultFields.map((name, index) => [name, values[index] ?? null])),
    };
  }

  for await (const messages of messagesOf(input, head)) {
    yield messages.map((message) => ({ ...recordOf(message), line: message.line }));
  }
  if (seen.longer)
    note(
      "its records have a custom format: the first 14 fields were taken for the default ones, and the rest left",
    );
  if (seen.default) return;
  throw new UserError(
    `${input.name} holds VPC flow logs in a custom format, whose fields CloudWatch doesn't name: ` +
      "save the messages one a line, under a line with the format's field names.",
  );
}

/**
 * VPC flow logs as events of CloudWatch Logs: from the console, Logs Insights, `aws logs`, or a
 * subscription.
 */
export const cloudWatchRecords: RecordReader = {
  claims: (head) => isJsonOfRecords(head) || messageColumn(head) !== undefined,
  read: readMessages,
};
