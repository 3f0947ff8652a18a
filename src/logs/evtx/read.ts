import { UserError } from "../../support/errors.js";
import { chunkSize, type EvtxRecord, readChunk } from "./chunk.js";
import { damage, type EvtxDamage } from "./damage.js";

export type { EvtxDamage, EvtxRecord };

export interface EvtxOptions {
  /** The file's name, for messages. */
  name?: string;
  /** Told of each damaged part, after which the rest is read. Without it, the first damage is a `UserError`. */
  onDamage?: (damage: EvtxDamage) => void;
}

const fileHeaderSize = 4096;
const fileSignature = Buffer.from("ElfFile\0", "latin1");
const blankChunk = Buffer.alloc(chunkSize);

/** Whether a file's first bytes, eight or more, are those of an EVTX file. */
export const isEvtx = (head: Uint8Array): boolean => fileSignature.equals(head.subarray(0, fileSignature.length));

/** The file's header and then each chunk, however the bytes arrive. The last may be short. */
async function* blocksOf(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  let block = Buffer.allocUnsafe(fileHeaderSize);
  let filled = 0;
  for await (const piece of bytes) {
    for (let at = 0; at < piece.length; ) {
      const part = piece.subarray(at, at + block.length - filled);
      block.set(part, filled);
      at += part.length;
      filled += part.length;
      if (filled < block.length) break;
      yield block;
      block = Buffer.allocUnsafe(chunkSize);
      filled = 0;
    }
  }
  if (filled > 0) yield block.subarray(0, filled);
}

/** The number of chunks that the header counts. A log that wasn't closed (a dirty one) may have more. */
function readFileHeader(header: Buffer, name: string): number {
  if (!isEvtx(header)) throw new UserError(`${name} isn't an EVTX file: it doesn't start with "ElfFile".`);
  if (header.length < fileHeaderSize) {
    throw new UserError(`${name} is cut off in its header, and holds no events. Copy or export the log again.`);
  }
  return header.readUInt16LE(42);
}

/** The events of a Windows event log, in the order in which the file stores them. One chunk is held at a time. */
export async function* readEvtx(
  bytes: AsyncIterable<Uint8Array>,
  { name = "The file", onDamage }: EvtxOptions = {},
): AsyncGenerator<EvtxRecord> {
  const report = (found: EvtxDamage): void => {
    if (!onDamage) throw new UserError(`${name} is damaged: ${found.message}. Copy or export the log again.`);
    onDamage(found);
  };
  let countedEnd: number | null = null;
  let end = 0;
  for await (const block of blocksOf(bytes)) {
    const offset = end;
    end += block.length;
    if (countedEnd === null) {
      countedEnd = fileHeaderSize + readFileHeader(block, name) * chunkSize;
    } else if (!block.equals(blankChunk.subarray(0, block.length))) {
      const { records, damages } = readChunk(block, offset);
      for (const found of damages) report(found);
      for (const record of records) yield record;
      if (damages[0]?.kind === "cut") end = offset + chunkSize;
    } else if (offset < countedEnd) {
      // Windows sets blank chunks aside for later, but doesn't count them.
      report(damage({ kind: "chunk", offset, bytes: block.length, lostRecords: null }, "a chunk is blank"));
    }
  }
  if (countedEnd === null) throw new UserError(`${name} is empty.`);
  if (end < countedEnd) {
    const lostRecords = countedEnd - end < chunkSize ? 0 : null;
    report(damage({ kind: "cut", offset: end, bytes: countedEnd - end, lostRecords }, "the file ends early"));
  }
}
