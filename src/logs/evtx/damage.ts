import { grouped } from "../../support/text.js";

/** A part of a file that couldn't be read, or can't be trusted. */
export interface EvtxDamage {
  /**
   * - `cut`: the file ends early.
   * - `chunk`: chunks are blank, or one has a damaged header or lacks records.
   * - `record`: a record couldn't be read.
   * - `checksum`: the bytes have changed since they were written, so values that were read may be wrong.
   */
  kind: "cut" | "chunk" | "record" | "checksum";
  /** Where the part starts, in bytes from the start of the file. */
  offset: number;
  /** The part's length. */
  bytes: number;
  /** Null where the file doesn't tell. */
  lostRecords: number | null;
  /** All of the above in a sentence, without the file's name. */
  message: string;
}

export function damage(facts: Omit<EvtxDamage, "message">, cause: string): EvtxDamage {
  const place = `${grouped(facts.bytes)} bytes from byte ${grouped(facts.offset)}`;
  return { ...facts, message: `${cause} (${place}; ${describeLoss(facts.lostRecords)})` };
}

function describeLoss(records: number | null): string {
  if (records === null) return "an unknown number of events lost";
  if (records === 0) return "no event lost";
  return records === 1 ? "1 event lost" : `${grouped(records)} events lost`;
}

/** Bytes of one record that break the format or a limit. The reader turns this into an `EvtxDamage`. */
export class BadRecordError extends Error {
  override readonly name = "BadRecordError";
}
