import {
  DamagedRecordError,
  type Frame,
  largestRecord,
  type RecordParser,
  uint32,
} from "./frame.js";

const fileHeaderSize = 24;

/** What the file's first four bytes say of its records. The last is the "modified" pcap of some routers. */
const variants = [
  { magic: 0xa1b2c3d4, ticksPerSecond: 1e6, headerSize: 16 },
  { magic: 0xa1b23c4d, ticksPerSecond: 1e9, headerSize: 16 },
  { magic: 0xa1b2cd34, ticksPerSecond: 1e6, headerSize: 24 },
];

/** A parser for a file that starts with these four bytes, if it is a pcap file. */
export function pcapParser(head: Buffer): RecordParser | undefined {
  const variant = variants.find(
    ({ magic }) => magic === head.readUInt32LE() || magic === head.readUInt32BE(),
  );
  if (!variant) return undefined;
  const { magic, ticksPerSecond, headerSize } = variant;
  const littleEndian = head.readUInt32LE() === magic;
  const ticksPerMicrosecond = ticksPerSecond / 1e6;
  let linkType: number | undefined;

  function sizeAt(bytes: Buffer, at: number): number {
    if (linkType === undefined) return fileHeaderSize;
    const ticks = uint32(bytes, at + 4, littleEndian);
    const captured = uint32(bytes, at + 8, littleEndian);
    const wireLength = uint32(bytes, at + 12, littleEndian);
    if (captured > largestRecord) throw new DamagedRecordError(`a packet claims ${captured} bytes`);
    if (wireLength === 0 || wireLength > largestRecord) {
      throw new DamagedRecordError(`a packet claims ${wireLength} bytes`);
    }
    if (ticks > ticksPerSecond) throw new DamagedRecordError("a packet's time is impossible");
    return headerSize + captured;
  }

  function read(bytes: Buffer, at: number, size: number): Frame | undefined {
    if (linkType === undefined) {
      // The upper half describes checksums.
      linkType = uint32(bytes, at + 20, littleEndian) & 0xffff;
      return undefined;
    }
    const seconds = uint32(bytes, at, littleEndian);
    const ticks = uint32(bytes, at + 4, littleEndian);
    return {
      bytes,
      start: at + headerSize,
      end: at + size,
      wireLength: uint32(bytes, at + 12, littleEndian),
      linkType,
      time: seconds * 1e6 + Math.floor(ticks / ticksPerMicrosecond),
    };
  }

  return { headSize: () => (linkType === undefined ? fileHeaderSize : headerSize), sizeAt, read };
}
