import { csvRows, likeliestDelimiter, splitCsvLine } from "../../support/input/csv.js";
import type { JsonObject } from "../../support/json.js";
import type { Wrapper } from "./wrapper.js";

const columnName = /^([\p{L}_@#][\p{L}\d_ .@()[\]/#:-]{0,120})?$/u;
/** A log's header has one of these, which tells it from a line of text with commas. */
const telltaleColumns = [
  /^(_raw|_time|ts|AuditData|Event ?ID|EventCode)$/i,
  /\b(date|time|timestamp)\b/i,
  /[a-z_](Date|[Tt]ime)(stamp)?$|^Time[A-Z]/,
];
const timeOfDay = /\d:\d\d:\d\d/;
/** A title, PowerShell's `#TYPE` or Excel's `sep=` may stand above the header. */
const mostTitleLines = 5;
const batchSize = 100;

interface Header {
  names: string[];
  delimiter: string;
}

/** A table with a header. Empty cells are left out of a row's record. */
export const csv: Wrapper = {
  holds: (head) => headerIn(head) !== undefined,
  async *read(input, head, onDamage) {
    const { names, delimiter } = headerIn(head) as Header;
    // Event Viewer leaves its last column without a name.
    const columns = names.at(-1) === "Task Category" ? [...names, "Message"] : names;
    let isPastHeader = false;
    let batch: (JsonObject | null)[] = [];
    for await (const { line, cells } of csvRows(input, { delimiter })) {
      if (names.every((name, i) => withoutQuotes(cells[i]) === name)) {
        isPastHeader = true;
      } else if (!isPastHeader || cells[0]?.startsWith("#TYPE ")) {
        continue;
      } else if (cells.slice(columns.length).some((cell) => cell.trim() !== "")) {
        onDamage(`${input.name}, line ${line}, has ${cells.length} cells, but the header has ${names.length}.`);
        batch.push(null);
      } else {
        batch.push(recordOf(columns, cells));
      }
      if (batch.length < batchSize) continue;
      yield batch;
      batch = [];
    }
    yield batch;
  },
};

function isTelltale(name: string): boolean {
  return telltaleColumns.some((pattern) => pattern.test(name));
}

function withoutQuotes(cell = ""): string {
  return cell.trim().replace(/^"(.*)"$/, "$1");
}

function recordOf(columns: string[], cells: string[]): JsonObject {
  const record: JsonObject = {};
  for (const [i, name] of columns.entries()) {
    const cell = cells[i]?.trim();
    if (cell) record[name || `column_${i + 1}`] = cell;
  }
  return record;
}

function headerIn(head: string[]): Header | undefined {
  for (const line of head.slice(0, mostTitleLines + 1)) {
    if (timeOfDay.test(line) || line.startsWith("{")) return undefined;
    const delimiter = likeliestDelimiter([line]);
    const names = splitCsvLine(line, delimiter);
    const isWideEnough = names.filter(Boolean).length > 1 || names[0] === "_raw" || names[0] === "AuditData";
    const isHeader = names.every((name) => columnName.test(name)) && names.some(isTelltale);
    if (isWideEnough && isHeader) return { names, delimiter };
  }
  return undefined;
}
