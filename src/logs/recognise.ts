import { isWithinDepth, type JsonObject } from "../support/json.js";
import { maxDepth, nestedTooDeep } from "./limits.js";
import type { RecordKind } from "./records/record-kind.js";
import { recordKinds } from "./records/registry.js";
import { unknownRecord } from "./records/unknown.js";
import { objectIn } from "./records/values.js";
import { envelopes } from "./wrappers/registry.js";
import type { Content, Enclosed } from "./wrappers/wrapper.js";

export interface Recognised {
  kind: RecordKind;
  fields: JsonObject;
  notes?: JsonObject | undefined;
}

/** The records in one item of a file, out of any envelopes. `where` names the item for a message. */
export function recognise(
  { content, notes }: Enclosed,
  where: () => string,
  depth = 0,
): Recognised[] {
  const record =
    typeof content === "string" ? (objectIn(content.trim()) ?? content.trim()) : content;
  if (typeof record !== "string") {
    if (depth > maxDepth || !isWithinDepth(record, maxDepth)) throw nestedTooDeep(where());
    for (const open of envelopes) {
      const enclosed = open(record);
      if (enclosed)
        return enclosed.flatMap((inner) => recognise({ notes, ...inner }, where, depth + 1));
    }
  }
  const known = knownRecord(record);
  if (known) return [carriedRecord(known, where) ?? { ...known, notes }];
  if (typeof record !== "string") return [{ kind: unknownRecord, fields: record, notes }];
  // A platform may have extracted fields from a text that we don't know.
  return [
    (notes && knownRecord(notes)) ?? { kind: unknownRecord, fields: notes ?? { message: record } },
  ];
}

function carriedRecord({ kind, fields }: Recognised, where: () => string): Recognised | undefined {
  const text = kind.carried?.(fields).trim();
  if (text === undefined) return undefined;
  const record = objectIn(text) ?? text;
  if (!isWithinDepth(record, maxDepth)) throw nestedTooDeep(where());
  const inner = knownRecord(record);
  return inner && inner.kind !== kind ? { ...inner, notes: fields } : undefined;
}

function knownRecord(record: Content): Recognised | undefined {
  for (const kind of recordKinds) {
    const fields = typeof record === "string" ? kind.fromText?.(record) : kind.fromObject?.(record);
    if (fields) return { kind, fields };
  }
  return undefined;
}
