import { BadRecordError } from "./damage.js";

/** Reads forward through part of a chunk, and never past that part's end. Offsets count from the chunk's start. */
export class Cursor {
  constructor(
    readonly bytes: Buffer,
    public at: number,
    readonly end: number,
  ) {}

  /** Moves past `size` bytes, and returns where they start. */
  take(size: number): number {
    const start = this.at;
    if (start + size > this.end)
      throw new BadRecordError("a size or an offset in it is out of range");
    this.at = start + size;
    return start;
  }

  /** Moves past `size` bytes, and returns a cursor over them. */
  part(size: number): Cursor {
    const start = this.take(size);
    return new Cursor(this.bytes, start, start + size);
  }

  /** The next byte, or 0 at the end. */
  peek(): number {
    return this.at < this.end ? (this.bytes[this.at] as number) : 0;
  }

  uint8(): number {
    return this.bytes[this.take(1)] as number;
  }

  uint16(): number {
    return this.bytes.readUInt16LE(this.take(2));
  }

  uint32(): number {
    return this.bytes.readUInt32LE(this.take(4));
  }

  /** UTF-16 text after a count of its characters. */
  text(): string {
    const start = this.take(2 * this.uint16());
    return this.bytes.toString("utf16le", start, this.at).toWellFormed();
  }
}
