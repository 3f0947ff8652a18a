import type { Input } from "../../../../support/input/input.js";
import { jsonItems } from "../../../../support/input/json.js";
import { isObject, type JsonObject } from "../../../../support/json.js";
import type { FileHead, FlowRecord } from "../format.js";

/** The start of a file if it is JSON, on one line or many, and else no text. */
export function jsonStart({ lines }: FileHead): string {
  const start = lines
    .map((line) => line.slice(0, 1 << 14))
    .join("\n")
    .trimStart();
  return /^[[{]/.test(start) ? start : "";
}

/**
 * Reads the objects of the list that the keys of `within` lead to, or with no keys those at the top
 * of the file.
 */
export async function* jsonRecords(
  input: Input,
  within: string[],
  recordsOf: (item: JsonObject) => FlowRecord[] = (cells) => [{ kind: "flow", cells }],
): AsyncGenerator<FlowRecord[]> {
  for await (const items of jsonItems(input, { within, numbersAsText: true })) {
    yield items.flatMap((item) =>
      isObject(item) ? recordsOf(item) : [{ kind: "rejected", reason: "it is not a JSON object" }],
    );
  }
}
