import { crc32 } from "node:zlib";
import { BinXmlReader } from "./binxml.js";
import { BadRecordError, damage, type EvtxDamage } from "./damage.js";
import type { JsonObject } from "./template.js";

/** An event in the shape of evtx_dump's JSON: `{Event: {System, EventData}}`, or with `UserData`. */
export type EvtxRecord = JsonObject & { Event?: JsonObject };

export const chunkSize = 65_536;
const headerSize = 512;
const chunkSignature = Buffer.from("ElfChnk\0", "latin1");
const recordSignature = Buffer.from("**\0\0", "latin1");
/** A record's XML follows its signature, size, number and time. A copy of the size ends it. */
const [recordHeaderSize, recordTrailerSize] = [24, 4];
const noChecksumsFlag = 0x4;

interface ChunkHeader {
  recordCount: number;
  /** Where the records end. What lies beyond is left over from earlier writes. */
  freeSpaceAt: number;
  recordsChecksum: number | null;
}

export interface ChunkContent {
  records: EvtxRecord[];
  damages: EvtxDamage[];
}

/** Null for a header that is damaged. */
function readHeader(chunk: Buffer): ChunkHeader | null {
  if (chunk.length < headerSize || !chunk.subarray(0, 8).equals(chunkSignature)) return null;
  const hasChecksums = (chunk.readUInt32LE(120) & noChecksumsFlag) === 0;
  const checksum = crc32(chunk.subarray(128, headerSize), crc32(chunk.subarray(0, 120)));
  if (hasChecksums && checksum !== chunk.readUInt32LE(124)) return null;
  const freeSpaceAt = chunk.readUInt32LE(48);
  if (freeSpaceAt > chunkSize) return null;
  const numbered = Number(chunk.readBigInt64LE(16) - chunk.readBigInt64LE(8)) + 1;
  return {
    recordCount: freeSpaceAt <= headerSize ? 0 : numbered,
    freeSpaceAt,
    recordsChecksum: hasChecksums ? chunk.readUInt32LE(52) : null,
  };
}

/** The size of the whole record that starts at `at`, or null where none does. */
function recordSizeAt(chunk: Buffer, at: number): number | null {
  if (at + recordHeaderSize > chunk.length || chunk.readUInt32LE(at) !== 0x2a2a) return null;
  const size = chunk.readUInt32LE(at + 4);
  if (size < recordHeaderSize + recordTrailerSize || at + size > chunk.length) return null;
  return chunk.readUInt32LE(at + size - recordTrailerSize) === size ? size : null;
}

interface Span {
  at: number;
  size: number;
}

/** The whole records that start before `end`. After damage, the search goes on at the next signature. */
function findRecords(chunk: Buffer, end: number): Span[] {
  const spans: Span[] = [];
  for (let at = headerSize; at !== -1 && at < end; ) {
    const size = recordSizeAt(chunk, at);
    if (size !== null) spans.push({ at, size });
    at = size === null ? chunk.indexOf(recordSignature, at + 1) : at + size;
  }
  return spans;
}

const numberOf = (chunk: Buffer, { at }: Span): bigint => chunk.readBigUInt64LE(at + 8);

/** With no header to say where the records end, older ones in the free space are known by their lower numbers. */
function findRisingRecords(chunk: Buffer): Span[] {
  const spans: Span[] = [];
  for (const span of findRecords(chunk, chunk.length)) {
    const last = spans.at(-1);
    if (!last || numberOf(chunk, span) > numberOf(chunk, last)) spans.push(span);
  }
  return spans;
}

function readRecords(chunk: Buffer, offset: number, spans: Span[]): ChunkContent {
  const reader = new BinXmlReader(chunk);
  const content: ChunkContent = { records: [], damages: [] };
  for (const { at, size } of spans) {
    try {
      const record = reader.read(at + recordHeaderSize, at + size - recordTrailerSize);
      if (Object.keys(record).length === 0) throw new BadRecordError("it holds no XML");
      content.records.push(record);
    } catch (error) {
      if (!(error instanceof BadRecordError)) throw error;
      const facts = { kind: "record", offset: offset + at, bytes: size, lostRecords: 1 } as const;
      content.damages.push(damage(facts, `a record can't be read, as ${error.message}`));
    }
  }
  return content;
}

function checkChunk(chunk: Buffer, offset: number, header: ChunkHeader | null, spans: Span[]): EvtxDamage | null {
  const lostRecords = header && Math.max(0, header.recordCount - spans.length);
  if (chunk.length < (header?.freeSpaceAt ?? headerSize)) {
    const last = spans.at(-1);
    const end = last ? last.at + last.size : 0;
    const facts = { kind: "cut", offset: offset + end, bytes: chunkSize - end, lostRecords } as const;
    return damage(facts, "the file ends in the middle of a chunk");
  }
  const whole = { offset, bytes: chunk.length, lostRecords };
  if (!header) {
    return damage({ kind: "chunk", ...whole }, "a chunk's header is damaged, so what was read of it may be wrong");
  }
  const { recordsChecksum, freeSpaceAt } = header;
  if (recordsChecksum !== null && recordsChecksum !== crc32(chunk.subarray(headerSize, freeSpaceAt))) {
    return damage({ kind: "checksum", ...whole }, "a chunk fails its checksum, so what was read of it may be wrong");
  }
  return lostRecords ? damage({ kind: "chunk", ...whole }, "a chunk has fewer records than its header counts") : null;
}

/** All that can be read of the chunk that starts at `offset` in its file. The last chunk of a cut file is short. */
export function readChunk(chunk: Buffer, offset: number): ChunkContent {
  const header = readHeader(chunk);
  const spans = header ? findRecords(chunk, header.freeSpaceAt) : findRisingRecords(chunk);
  const content = readRecords(chunk, offset, spans);
  const fault = checkChunk(chunk, offset, header, spans);
  if (fault) content.damages.unshift(fault);
  return content;
}
