import type { Input } from "../../../../support/input/input.js";
import { textBlocks } from "../../../../support/input/lines.js";
import type { FlowRecord, RecordContext } from "../format.js";

/**
 * Reads a log that has a record on each line. A last line that is still being written is left out,
 * with a note.
 */
export async function* lineRecords(
  input: Input,
  { note }: RecordContext,
  parse: (line: string) => FlowRecord,
): AsyncGenerator<FlowRecord[]> {
  for await (const { text, firstLine, lineCount } of textBlocks(input)) {
    const records: FlowRecord[] = [];
    for (const [index, line] of text.split("\n", lineCount).entries()) {
      if (/^[\s,;"]*$/.test(line)) continue;
      const record = parse(line);
      const isCutOff = record.kind === "rejected" && !text.endsWith("\n");
      if (isCutOff) note(`the last line (${firstLine}) is cut off, and was left out`);
      records.push({ ...(isCutOff ? { kind: "skipped" } : record), line: firstLine + index });
    }
    yield records;
  }
}
