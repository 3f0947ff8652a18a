import { crc32 } from "node:zlib";
import { BinXmlReader } from "./binxml.js";
import { BadRecordError, damage, type EvtxDamage } from "./damage.js";
import type { JsonObject } from "./json.js";
import {
  chunkHeaderSize,
  findConsecutiveRecords,
  findLaterRecords,
  findRecords,
  type Span,
} from "./records.js";

/** An event in the shape of evtx_dump's JSON: `{Event: {System, EventData}}`, or with `UserData`. */
export type EvtxRecord = JsonObject & { Event?: JsonObject };

export const chunkSize = 65_536;
const chunkSignature = Buffer.from("ElfChnk\0", "latin1");
const noChecksumsFlag = 0x4;

interface ChunkHeader {
  firstNumber: number;
  recordCount: number;
  /** Where the records end. What lies beyond is left over from earlier writes. */
  freeSpaceAt: number;
  recordsChecksum: number | null;
}

export interface ChunkContent {
  records: EvtxRecord[];
  damages: EvtxDamage[];
  /** The number of the chunk's first record, and that of the record after its last. Null where unknown. */
  numbers: { first: number; next: number } | null;
}

/** Null for a header that is damaged. */
function readHeader(chunk: Buffer): ChunkHeader | null {
  if (chunk.length < chunkHeaderSize || !chunk.subarray(0, 8).equals(chunkSignature)) return null;
  const [recordsChecksum, headerChecksum] = [chunk.readUInt32LE(52), chunk.readUInt32LE(124)];
  const isFlagged = (chunk.readUInt32LE(120) & noChecksumsFlag) !== 0;
  const hasNoChecksums = isFlagged && headerChecksum === 0;
  const checksum = crc32(chunk.subarray(128, chunkHeaderSize), crc32(chunk.subarray(0, 120)));
  const freeSpaceAt = chunk.readUInt32LE(48);
  if ((!hasNoChecksums && checksum !== headerChecksum) || freeSpaceAt > chunkSize) return null;
  const recordCount = Number(chunk.readBigInt64LE(16) - chunk.readBigInt64LE(8)) + 1;
  return {
    firstNumber: Number(chunk.readBigUInt64LE(24)),
    recordCount: freeSpaceAt > chunkHeaderSize ? recordCount : 0,
    freeSpaceAt,
    recordsChecksum: isFlagged && recordsChecksum === 0 ? null : recordsChecksum,
  };
}

function readRecords(chunk: Buffer, offset: number, spans: Span[]): Omit<ChunkContent, "numbers"> {
  const reader = new BinXmlReader(chunk);
  const records: EvtxRecord[] = [];
  const damages: EvtxDamage[] = [];
  for (const { at, end, xmlAt, xmlEnd } of spans) {
    try {
      records.push(reader.read(xmlAt, xmlEnd));
    } catch (error) {
      if (!(error instanceof BadRecordError)) throw error;
      const facts = {
        kind: "record",
        offset: offset + at,
        bytes: end - at,
        lostRecords: 1,
      } as const;
      damages.push(damage(facts, `a record can't be read, as ${error.message}`));
    }
  }
  return { records, damages };
}

function checkChunk(
  chunk: Buffer,
  offset: number,
  header: ChunkHeader | null,
  spans: Span[],
): EvtxDamage | null {
  const lostRecords = header && Math.max(0, header.recordCount - spans.length);
  if (chunk.length < (header?.freeSpaceAt ?? chunkSize)) {
    const end = spans.at(-1)?.end ?? 0;
    const facts = {
      kind: "cut",
      offset: offset + end,
      bytes: chunkSize - end,
      lostRecords,
    } as const;
    return damage(facts, "the file ends in the middle of a chunk");
  }
  const whole = { offset, bytes: chunk.length, lostRecords };
  if (!header) {
    return damage(
      { kind: "chunk", ...whole },
      "a chunk's header is damaged, so its events may be wrong",
    );
  }
  const { recordsChecksum, freeSpaceAt } = header;
  if (
    recordsChecksum !== null &&
    recordsChecksum !== crc32(chunk.subarray(chunkHeaderSize, freeSpaceAt))
  ) {
    return damage(
      { kind: "checksum", ...whole },
      "a chunk fails its checksum, so its events may be wrong",
    );
  }
  if (!lostRecords) return null;
  return damage({ kind: "chunk", ...whole }, "a chunk has fewer records than its header counts");
}

/** All that can be read of the chunk that starts at `offset` in its file. The last chunk of a cut file is short. */
export function readChunk(chunk: Buffer, offset: number, isDirty: boolean): ChunkContent {
  const header = readHeader(chunk);
  const counted = header ? findRecords(chunk, header.freeSpaceAt) : findConsecutiveRecords(chunk);
  const later = header && isDirty ? findLaterRecords(chunk, counted.at(-1)) : [];
  const { records, damages } = readRecords(chunk, offset, [...counted, ...later]);
  const fault = checkChunk(chunk, offset, header, counted);
  if (fault) damages.unshift(fault);
  if (!header?.recordCount) return { records, damages, numbers: null };
  const first = header.firstNumber;
  return { records, damages, numbers: { first, next: first + header.recordCount + later.length } };
}
