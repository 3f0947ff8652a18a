/** One captured packet with its link-layer header. It lies in `bytes` from `start` to `end`. */
export interface Frame {
  bytes: Buffer;
  start: number;
  end: number;
  /** Its length before the capture's snap length cut it. */
  wireLength: number;
  /** A `LINKTYPE_` number of tcpdump.org's registry. */
  linkType: number;
  /** Epoch microseconds, or null if the file gives none. */
  time: number | null;
}

/** Splits one kind of capture file into records. It keeps what earlier records said of later ones. */
export interface RecordParser {
  /** How many bytes of the next record `sizeAt` needs. */
  headSize(): number;
  /** The size of the whole record that starts at `at`. */
  sizeAt(bytes: Buffer, at: number): number;
  /** The packet in a whole record, if it holds one. */
  read(bytes: Buffer, at: number, size: number): Frame | undefined;
}

/** A record that can't be right. Where the next one starts is then unknown. */
export class DamagedRecordError extends Error {
  override readonly name = "DamagedRecordError";
}

/** 64 times tcpdump's largest snap length. */
export const largestRecord = 1 << 24;

export function uint16(bytes: Buffer, at: number, littleEndian: boolean): number {
  return littleEndian ? bytes.readUInt16LE(at) : bytes.readUInt16BE(at);
}

export function uint32(bytes: Buffer, at: number, littleEndian: boolean): number {
  return littleEndian ? bytes.readUInt32LE(at) : bytes.readUInt32BE(at);
}
