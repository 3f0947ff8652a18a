import { crc32 } from "node:zlib";
import { fileTime, littleEndian, utf16 } from "./evtx-events.js";

export const [fileHeaderSize, chunkSize] = [4096, 65_536];
const fragmentHeader = [0x0f, 1, 1, 0];

const partsOf = (element) => [...Object.values(element.attributes).flat(), ...element.content];

/** Each once: a value that stands in two places is stored once. */
function valuesOf(element) {
  const values = partsOf(element).flatMap((part) =>
    part.kind === "element" ? valuesOf(part) : [part],
  );
  return [...new Set(values.filter((part) => part.kind === "value"))];
}

/** As Windows does, stores each name and template at its first use in the chunk, and points there afterwards. */
class ChunkWriter {
  // Twice the size, so that a record that doesn't fit can be written and taken back.
  bytes = Buffer.alloc(2 * chunkSize);
  at = 512;
  names = new Map();
  templates = new Map();
  records = [];

  put(bytes) {
    this.bytes.set(bytes, this.at);
    this.at += bytes.length;
  }

  putText(text) {
    this.put([...littleEndian(2, text.length), ...utf16(text)]);
  }

  /** Writes the size of what `write` writes, and then that. */
  sized(write) {
    const start = this.at;
    this.at += 4;
    write();
    this.bytes.writeUInt32LE(this.at - start - 4, start);
  }

  /** Writes the offset of a shared thing, and then the thing itself if it is new. */
  shared(offsets, key, write) {
    const isNew = !offsets.has(key);
    if (isNew) offsets.set(key, this.at + 4);
    this.put(littleEndian(4, offsets.get(key)));
    if (isNew) write();
  }

  name(name) {
    this.shared(this.names, name, () => {
      this.put(Buffer.alloc(6));
      this.putText(name);
      this.put([0, 0]);
    });
  }

  part(part, values, dependency) {
    if (typeof part === "string") {
      this.put([0x05, 0x01]);
      this.putText(part);
    } else if (part.kind === "element") {
      this.element(part, values, dependency);
    } else if (part.kind === "value") {
      this.put([0x0e, ...littleEndian(2, values.indexOf(part)), part.type]);
    } else {
      this.put([part.code]);
      if (part.name) this.name(part.name);
      else this.put(part.bytes);
    }
  }

  element({ name, attributes, content }, values, dependency = [0xff, 0xff]) {
    const entries = Object.entries(attributes);
    this.put([entries.length > 0 ? 0x41 : 0x01, ...dependency]);
    this.sized(() => {
      this.name(name);
      if (entries.length > 0) this.sized(() => this.attributes(entries, values));
      if (content.length === 0) return this.put([0x03]);
      this.put([0x02]);
      for (const part of content) this.part(part, values, dependency);
      this.put([0x04]);
    });
  }

  attributes(entries, values) {
    for (const [index, [name, parts]] of entries.entries()) {
      this.put([index < entries.length - 1 ? 0x46 : 0x06]);
      this.name(name);
      for (const part of [parts].flat()) this.part(part, values);
    }
  }

  fragment(root, form = "template") {
    this.put(fragmentHeader);
    if (form === "template") this.instance(root);
    else this.element(root, [], form === "bare" ? [] : undefined);
    this.put([0x00]);
  }

  instance(root) {
    const values = valuesOf(root);
    const shape = JSON.stringify(root, (_, part) =>
      part?.kind === "value" ? values.indexOf(part) : part,
    );
    const id = littleEndian(4, crc32(shape));
    this.put([0x0c, 0x01, ...id]);
    this.shared(this.templates, shape, () => {
      this.put([0, 0, 0, 0, ...id, ...Buffer.alloc(12)]);
      this.sized(() => {
        this.put(fragmentHeader);
        this.element(root, values);
        this.put([0x00]);
      });
    });
    this.put(littleEndian(4, values.length));
    const descriptors = this.at;
    this.at += 4 * values.length;
    for (const [index, value] of values.entries()) {
      const start = this.at;
      if (value.root) this.fragment(value.root, value.form);
      else this.put(value.bytes);
      this.bytes.set([...littleEndian(2, this.at - start), value.type, 0], descriptors + 4 * index);
    }
  }

  /** False if the record doesn't fit. */
  record(event, number, form) {
    const start = this.at;
    this.put([
      0x2a,
      0x2a,
      0,
      0,
      0,
      0,
      0,
      0,
      ...littleEndian(8, number),
      ...fileTime("2024-03-01").bytes,
    ]);
    this.fragment(event, form);
    const size = this.at + 4 - start;
    this.put(littleEndian(4, size));
    this.bytes.writeUInt32LE(size, start + 4);
    if (this.at > chunkSize) return false;
    this.records.push({ number, start, end: this.at });
    return true;
  }

  finish() {
    const [first, last] = [this.records[0], this.records.at(-1)];
    if (!last) throw new Error("An event is too large for a chunk.");
    const chunk = this.bytes.subarray(0, chunkSize).fill(0, last.end);
    const numbers = [first, last, first, last].map(({ number }) => littleEndian(8, number));
    const offsets = [128, last.start, last.end].map((offset) => littleEndian(4, offset));
    Buffer.concat([Buffer.from("ElfChnk\0"), ...numbers, ...offsets]).copy(chunk);
    chunk[120] = 1;
    return setChecksums(chunk);
  }
}

/** Makes a chunk's checksums right again, after a test has changed it. */
export function setChecksums(chunk) {
  chunk.writeUInt32LE(crc32(chunk.subarray(512, chunk.readUInt32LE(48))), 52);
  chunk.writeUInt32LE(crc32(chunk.subarray(128, 512), crc32(chunk.subarray(0, 120))), 124);
  return chunk;
}

/** A file header that counts `chunks` chunks. A dirty log is one that Windows hasn't closed. */
export function fileHeader(chunks, { dirty = false, nextRecord = 1 } = {}) {
  const header = Buffer.alloc(fileHeaderSize);
  header.write("ElfFile\0");
  header.set(littleEndian(8, Math.max(0, chunks - 1)), 16);
  header.set(littleEndian(8, nextRecord), 24);
  header.set(
    [128, 0, 0, 0, 1, 0, 3, 0, ...littleEndian(2, fileHeaderSize), ...littleEndian(2, chunks)],
    32,
  );
  header[120] = dirty ? 1 : 0;
  header.writeUInt32LE(crc32(header.subarray(0, 120)), 124);
  return header;
}

/** The chunks that hold these events. `form` is as for `nested`. */
export function encodeChunks(events, { perChunk = Infinity, form = "template" } = {}) {
  const chunks = [];
  for (let done = 0; done < events.length; ) {
    const writer = new ChunkWriter();
    const end = Math.min(events.length, done + perChunk);
    while (done < end && writer.record(events[done], done + 1, form)) done++;
    chunks.push(writer.finish());
  }
  return chunks;
}

/** An EVTX file of events made with evtx-events.ts, as in `encodeEvtx([windowsEvent({ eventId: 4625 })])`. */
export function encodeEvtx(events, options = {}) {
  const chunks = encodeChunks(events, options);
  return Buffer.concat([fileHeader(chunks.length, { nextRecord: events.length + 1 }), ...chunks]);
}
