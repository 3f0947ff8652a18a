import {
  DamagedRecordError,
  type Frame,
  largestRecord,
  type RecordParser,
  uint16,
  uint32,
} from "./frame.js";

const blockTypes = {
  section: 0x0a0d0d0a,
  interface: 1,
  obsoletePacket: 2,
  simplePacket: 3,
  enhancedPacket: 6,
};
const optionCodes = { end: 0, resolution: 9, offset: 14 };
const byteOrderMagic = 0x1a2b3c4d;

/** A block's type, and its size before and after its body. */
const emptyBlockSize = 12;
const interfaceHeaderSize = 16;
const packetHeaderSize = 28;
const mostInterfaces = 65_536;

interface CaptureInterface {
  linkType: number;
  ticksPerSecond: bigint;
  offsetSeconds: number;
}

class PcapngParser implements RecordParser {
  private littleEndian = true;
  /** Those of the current section, which numbers them from 0. */
  private interfaces: CaptureInterface[] = [];

  headSize(): number {
    return emptyBlockSize;
  }

  sizeAt(bytes: Buffer, at: number): number {
    if (bytes.readUInt32LE(at) === blockTypes.section) {
      this.littleEndian = bytes.readUInt32LE(at + 8) === byteOrderMagic;
      if (this.word(bytes, at + 8) !== byteOrderMagic)
        throw new DamagedRecordError("a section has no byte order");
    }
    const size = this.word(bytes, at + 4);
    if (size < emptyBlockSize || size > largestRecord || size % 4 !== 0) {
      throw new DamagedRecordError(`a block claims ${size} bytes`);
    }
    return size;
  }

  read(bytes: Buffer, at: number, size: number): Frame | undefined {
    const end = at + size - 4;
    if (this.word(bytes, end) !== size)
      throw new DamagedRecordError("a block's two lengths differ");
    switch (this.word(bytes, at)) {
      case blockTypes.enhancedPacket:
        return this.readPacket(bytes, at, end, this.word(bytes, at + 8));
      case blockTypes.obsoletePacket:
        return this.readPacket(bytes, at, end, uint16(bytes, at + 8, this.littleEndian));
      case blockTypes.simplePacket: {
        const { linkType } = this.interfaceAt(0);
        return {
          bytes,
          start: at + 12,
          end,
          wireLength: this.word(bytes, at + 8),
          linkType,
          time: null,
        };
      }
      case blockTypes.section:
        this.interfaces = [];
        return undefined;
      case blockTypes.interface:
        this.addInterface(bytes, at, end);
        return undefined;
      default:
        return undefined;
    }
  }

  private word(bytes: Buffer, at: number): number {
    return uint32(bytes, at, this.littleEndian);
  }

  private interfaceAt(id: number): CaptureInterface {
    const found = this.interfaces[id];
    if (!found)
      throw new DamagedRecordError(
        `a packet is from interface ${id}, which the file doesn't describe`,
      );
    return found;
  }

  private addInterface(bytes: Buffer, at: number, end: number): void {
    if (at + interfaceHeaderSize > end)
      throw new DamagedRecordError("an interface's block is too short");
    if (this.interfaces.length === mostInterfaces) {
      throw new DamagedRecordError(`a section has over ${mostInterfaces} interfaces`);
    }
    const { littleEndian } = this;
    const added = {
      linkType: uint16(bytes, at + 8, littleEndian),
      ticksPerSecond: 1_000_000n,
      offsetSeconds: 0,
    };
    for (let option = at + interfaceHeaderSize; option < end; ) {
      const code = uint16(bytes, option, littleEndian);
      if (code === optionCodes.end) break;
      const length = uint16(bytes, option + 2, littleEndian);
      const value = option + 4;
      if (value + length > end)
        throw new DamagedRecordError("an interface's option is longer than its block");
      if (code === optionCodes.resolution && length === 1) {
        const resolution = bytes.readUInt8(value);
        const base = resolution & 0x80 ? 2n : 10n;
        added.ticksPerSecond = base ** BigInt(resolution & 0x7f);
      }
      if (code === optionCodes.offset && length === 8) {
        added.offsetSeconds = Number(
          littleEndian ? bytes.readBigInt64LE(value) : bytes.readBigInt64BE(value),
        );
      }
      option = value + Math.ceil(length / 4) * 4;
    }
    this.interfaces.push(added);
  }

  private readPacket(bytes: Buffer, at: number, blockEnd: number, interfaceId: number): Frame {
    const start = at + packetHeaderSize;
    if (start > blockEnd) throw new DamagedRecordError("a packet's block is too short");
    const end = start + this.word(bytes, at + 20);
    if (end > blockEnd) throw new DamagedRecordError("a packet is longer than its block");
    const { linkType, ticksPerSecond, offsetSeconds } = this.interfaceAt(interfaceId);
    // Nanoseconds since 1970 are too many for a number to hold exactly.
    const ticks = (BigInt(this.word(bytes, at + 12)) << 32n) + BigInt(this.word(bytes, at + 16));
    const time = Number((ticks * 1_000_000n) / ticksPerSecond) + offsetSeconds * 1e6;
    return { bytes, start, end, wireLength: this.word(bytes, at + 24), linkType, time };
  }
}

/** A parser for a file that starts with these twelve bytes, if it is a pcapng file. */
export function pcapngParser(head: Buffer): RecordParser | undefined {
  // The block type alone is two blank lines, with which a text file may start.
  const hasByteOrder =
    head.readUInt32LE(8) === byteOrderMagic || head.readUInt32BE(8) === byteOrderMagic;
  return head.readUInt32LE() === blockTypes.section && hasByteOrder
    ? new PcapngParser()
    : undefined;
}
