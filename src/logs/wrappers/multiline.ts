import type { Input } from "../../support/input/input.js";
import { textBlocks } from "../../support/input/lines.js";
import { eventTooLong, maxEventLength } from "../limits.js";

/** Batches of records that take several lines each. */
export async function* multilineRecords(
  input: Input,
  startsRecord: (line: string) => boolean,
): AsyncGenerator<string[]> {
  let record = "";
  let recordLine = 1;
  for await (const { text, firstLine, lineCount } of textBlocks(input)) {
    const batch: string[] = [];
    for (const [i, line] of text.split("\n", lineCount).entries()) {
      if (startsRecord(line)) {
        if (record.trim() !== "") batch.push(record.trim());
        record = "";
        recordLine = firstLine + i;
      }
      record += `${line}\n`;
      if (record.length > maxEventLength) throw eventTooLong(`${input.name}, line ${recordLine}`);
    }
    yield batch;
  }
  if (record.trim() !== "") yield [record.trim()];
}
