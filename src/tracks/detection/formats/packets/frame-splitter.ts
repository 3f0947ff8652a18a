import { DamagedRecordError, type Frame, type RecordParser } from "./frame.js";
import { pcapParser } from "./pcap-records.js";
import { pcapngParser } from "./pcapng-records.js";

const signatureSize = 12;

/** Splits a capture file into frames, whatever the size of the chunks that it comes in. */
export class FrameSplitter {
  /** Where the next record starts in the file. */
  offset = 0;
  private parser: RecordParser | undefined;
  /** The start of a record that is not yet whole. */
  private held: Uint8Array[] = [];
  private heldSize = 0;
  private neededSize = signatureSize;

  get isInsideRecord(): boolean {
    return this.heldSize > 0;
  }

  /** Calls `onFrame` for each frame that this chunk completes. Throws `DamagedRecordError`. */
  push(chunk: Uint8Array, onFrame: (frame: Frame) => void): void {
    this.held.push(chunk);
    this.heldSize += chunk.length;
    if (this.heldSize < this.neededSize) return;
    const bytes = Buffer.concat(this.held);
    this.parser ??= pcapParser(bytes) ?? pcapngParser(bytes);
    const { parser } = this;
    if (!parser) throw new DamagedRecordError("it starts as no pcap or pcapng file does");

    let at = 0;
    for (;;) {
      this.neededSize = parser.headSize();
      if (at + this.neededSize <= bytes.length) this.neededSize = parser.sizeAt(bytes, at);
      if (at + this.neededSize > bytes.length) break;
      const frame = parser.read(bytes, at, this.neededSize);
      if (frame) onFrame(frame);
      at += this.neededSize;
      this.offset += this.neededSize;
    }
    this.held = [bytes.subarray(at)];
    this.heldSize = bytes.length - at;
  }
}
