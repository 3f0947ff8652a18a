import { crc32 } from "node:zlib";
import { UserError } from "../../support/errors.js";
import { type ChunkContent, chunkSize, type EvtxRecord, readChunk } from "./chunk.js";
import { damage, type EvtxDamage } from "./damage.js";

export const fileHeaderSize = 4096;
const fileSignature = Buffer.from("ElfFile\0", "latin1");
const [dirtyFlag, noChecksumsFlag] = [0x1, 0x4];
const blankChunk = Buffer.alloc(chunkSize);

/** Whether a file's first bytes, eight or more, are those of an EVTX file. */
export const isEvtx = (head: Uint8Array): boolean =>
  fileSignature.equals(head.subarray(0, fileSignature.length));

interface FileHeader {
  isIntact: boolean;
  /** A dirty log is one that Windows hadn't closed, so its header may count too few chunks and records. */
  isDirty: boolean;
  /** Where the chunks that the header counts end. */
  countedEnd: number;
  /** The number after that of the last record in the file. Null where the header doesn't tell. */
  nextNumber: number | null;
}

export function readFileHeader(header: Buffer, name: string): FileHeader {
  if (!isEvtx(header))
    throw new UserError(`${name} isn't an EVTX file: it doesn't start with "ElfFile".`);
  if (header.length < fileHeaderSize) {
    throw new UserError(
      `${name} is cut off in its header, and holds no events. Copy or export the log again.`,
    );
  }
  const flags = header.readUInt32LE(120);
  const isIntact =
    (flags & noChecksumsFlag) !== 0 || crc32(header.subarray(0, 120)) === header.readUInt32LE(124);
  if (!isIntact) return { isIntact, isDirty: true, countedEnd: fileHeaderSize, nextNumber: null };
  const isDirty = (flags & dirtyFlag) !== 0;
  // A full log overwrites its oldest chunks, so its newest record is no longer the last.
  const hasWrapped = header.readBigUInt64LE(8) !== 0n;
  return {
    isIntact,
    isDirty,
    countedEnd: fileHeaderSize + header.readUInt16LE(42) * chunkSize,
    nextNumber: isDirty || hasWrapped ? null : Number(header.readBigUInt64LE(24)),
  };
}

/** Takes a file's chunks in order, and reports those that are damaged, blank or missing. */
export class ChunkSequence {
  private offset = fileHeaderSize;
  /** Where the last chunk that wasn't blank ends, or would end if the file weren't cut. */
  private readEnd = fileHeaderSize;
  private nextNumber: number | null = null;
  private isCutReported = false;

  constructor(
    private readonly header: FileHeader,
    private readonly report: (found: EvtxDamage) => void,
  ) {
    if (header.isIntact) return;
    const facts = {
      kind: "checksum",
      offset: 0,
      bytes: fileHeaderSize,
      lostRecords: null,
    } as const;
    report(
      damage(
        facts,
        "the file's header fails its checksum, so it can't tell whether chunks are missing",
      ),
    );
  }

  read(chunk: Buffer): EvtxRecord[] {
    const offset = this.offset;
    this.offset += chunk.length;
    if (chunk.equals(blankChunk.subarray(0, chunk.length))) return [];
    const content = readChunk(chunk, offset, this.header.isDirty);
    this.reportBlanks(offset, this.countUpTo(content.numbers?.first ?? null));
    this.advance(content, offset);
    return content.records;
  }

  /** Windows sets blank chunks aside for later, but doesn't count them in the header. */
  finish(): void {
    const { countedEnd, nextNumber } = this.header;
    const lostRecords = nextNumber === 1 ? 0 : this.countUpTo(nextNumber);
    if (this.offset < countedEnd && this.readEnd < countedEnd) {
      const facts = {
        kind: "cut",
        offset: this.readEnd,
        bytes: countedEnd - this.readEnd,
        lostRecords,
      } as const;
      this.report(damage(facts, "the file's last chunks are missing"));
    } else if (this.offset < this.readEnd) {
      this.reportShortChunk();
    } else {
      this.reportBlanks(countedEnd, lostRecords);
    }
  }

  private reportShortChunk(): void {
    const place = { kind: "cut", offset: this.offset, bytes: this.readEnd - this.offset } as const;
    if (this.header.isDirty || this.readEnd > this.header.countedEnd) {
      const cause = "the file is cut, and its header doesn't tell how many chunks followed";
      this.report(damage({ ...place, lostRecords: null }, cause));
    } else if (!this.isCutReported) {
      this.report(
        damage({ ...place, lostRecords: 0 }, "the file ends in the free space of its last chunk"),
      );
    }
  }

  private advance({ damages, numbers }: ChunkContent, offset: number): void {
    for (const found of damages) this.report(found);
    this.isCutReported = damages.some(({ kind }) => kind === "cut");
    this.readEnd = offset + chunkSize;
    this.nextNumber = numbers?.next ?? null;
  }

  /** How many records lie between the last chunk that was read and the record with this number. */
  private countUpTo(number: number | null): number | null {
    if (number === null || this.nextNumber === null || number < this.nextNumber) return null;
    return number - this.nextNumber;
  }

  /** Blank chunks are no damage where the records' numbers show that none is missing. */
  private reportBlanks(end: number, lostRecords: number | null): void {
    if (end <= this.readEnd || lostRecords === 0) return;
    const facts = {
      kind: "chunk",
      offset: this.readEnd,
      bytes: end - this.readEnd,
      lostRecords,
    } as const;
    this.report(damage(facts, "there are zeros where events should be"));
  }
}
