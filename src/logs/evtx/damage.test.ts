import { describe, expect, it } from "vitest";
import {
  chunkSize,
  encodeChunks,
  encodeEvtx,
  fileHeader,
  fileHeaderSize,
  setChecksums,
} from "../../../test/support/evtx-encoder.js";
import {
  element,
  littleEndian,
  nested,
  text,
  token,
  typed,
  windowsEvent,
} from "../../../test/support/evtx-events.js";
import { damageBytes, readPartly } from "../../../test/support/evtx-reading.js";
import { UserError } from "../../support/errors.js";
import { Random } from "../../support/random.js";
import { readEvtx } from "./read.js";

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);
const events = range(1, 30).map((recordId) =>
  windowsEvent({ recordId, data: recordId % 3 ? { User: "ana" } : ["a", "b"] }),
);
const threeChunks = () => encodeChunks(events, { perChunk: 10 });
const header = fileHeader(3, { nextRecord: 31 });
const blank = Buffer.alloc(chunkSize);
const chunkAt = (index) => fileHeaderSize + index * chunkSize;

function recordAt(chunk, index) {
  let at = 512;
  for (let passed = 0; passed < index; passed++) at += chunk.readUInt32LE(at + 4);
  return at;
}

async function read(...blocks) {
  const { records, damages } = await readPartly(Buffer.concat(blocks));
  return { ids: records.map(({ Event }) => Event.System.EventRecordID), damages };
}

async function readStrictly(file) {
  for await (const _ of readEvtx([file], { name: "Security.evtx" }));
}

describe("files that are whole", () => {
  const whole = { ids: range(1, 30), damages: [] };

  it("reads the chunks that a dirty file's header doesn't count, and skips those set aside", async () => {
    expect(await read(fileHeader(1, { dirty: true }), ...threeChunks(), blank, blank)).toEqual(
      whole,
    );
  });

  it("reads the records that a dirty file's chunk doesn't count yet", async () => {
    const chunks = threeChunks();
    encodeChunks(events.slice(0, 27), { perChunk: 10 })[2].copy(chunks[2], 0, 0, 512);
    expect(await read(fileHeader(3, { dirty: true }), ...chunks)).toEqual(whole);
  });

  it("leaves the old records in a chunk's free space", async () => {
    const chunks = threeChunks();
    chunks[0].copy(
      chunks[2],
      recordAt(chunks[2], 10),
      recordAt(chunks[0], 3),
      recordAt(chunks[0], 10),
    );
    expect(await read(fileHeader(3, { dirty: true }), ...chunks)).toEqual(whole);
    chunks[2].fill(0, 0, 8);
    expect((await read(header, ...chunks)).ids).toEqual(whole.ids);
  });

  it("skips blank chunks where no record is missing", async () => {
    const [first, ...rest] = threeChunks();
    expect(await read(fileHeader(5, { nextRecord: 31 }), first, blank, ...rest, blank)).toEqual(
      whole,
    );
  });

  it("reads a log that has no events", async () => {
    const empty = Buffer.alloc(chunkSize);
    empty.write("ElfChnk\0");
    empty.set(
      [
        ...littleEndian(8, 1),
        ...littleEndian(8, -1),
        ...littleEndian(8, -1),
        ...littleEndian(8, -1),
      ],
      8,
    );
    empty.writeUInt32LE(512, 48);
    for (const chunk of [setChecksums(empty), blank]) {
      expect(await read(fileHeader(1), chunk)).toEqual({ ids: [], damages: [] });
    }
  });

  it("reads chunks that say they have no checksums", async () => {
    const chunks = threeChunks().map((chunk) =>
      chunk.fill(0, 52, 56).fill(0, 120, 128).fill(4, 120, 121),
    );
    expect(await read(header, ...chunks)).toEqual(whole);
  });
});

describe("files that are cut or damaged", () => {
  it.each([
    [Buffer.alloc(0), "Security.evtx is empty."],
    [Buffer.from('{"Event": {}}'), "Security.evtx isn't an EVTX file"],
    [header.subarray(0, 2000), "Security.evtx is cut off in its header"],
    [
      Buffer.concat([header, threeChunks()[0]]),
      "Security.evtx is damaged: the file's last chunks are missing (131,072 bytes from byte 69,632; 20 events lost)",
    ],
  ])("refuses a file, with no one to tell of damage (%#)", async (file, message) => {
    await expect(readStrictly(file)).rejects.toThrow(UserError);
    await expect(readStrictly(file)).rejects.toThrow(message);
  });

  it("reads up to a cut, and counts what came after it", async () => {
    const [first, second] = threeChunks();
    const cutRecord = recordAt(second, 4);
    expect(await read(header, first, second.subarray(0, cutRecord + 30))).toMatchObject({
      ids: range(1, 14),
      damages: [
        { kind: "cut", offset: chunkAt(1) + cutRecord, lostRecords: 6 },
        { kind: "cut", offset: chunkAt(2), bytes: chunkSize, lostRecords: 10 },
      ],
    });
  });

  it("doesn't guess what a dirty file has lost", async () => {
    const { damages } = await read(
      fileHeader(3, { dirty: true, nextRecord: 25 }),
      threeChunks()[0],
    );
    expect(damages).toMatchObject([{ kind: "cut", lostRecords: null }]);
  });

  it("tells of a cut in a chunk's free space, even where the header doesn't count that chunk", async () => {
    const chunks = Buffer.concat(threeChunks()).subarray(0, -100);
    expect((await read(header, chunks)).damages).toMatchObject([
      { kind: "cut", bytes: 100, lostRecords: 0 },
    ]);
    const { damages } = await read(fileHeader(1, { dirty: true }), chunks);
    expect(damages).toMatchObject([{ kind: "cut", bytes: 100, lostRecords: null }]);
  });

  it("counts the records of a chunk that was zeroed", async () => {
    const [first, second, third] = threeChunks();
    expect(await read(header, first, blank, third)).toMatchObject({
      ids: [...range(1, 10), ...range(21, 30)],
      damages: [{ kind: "chunk", offset: chunkAt(1), bytes: chunkSize, lostRecords: 10 }],
    });
    expect((await read(header, first, second, blank)).damages).toMatchObject([
      { offset: chunkAt(2), lostRecords: 10 },
    ]);
  });

  it("goes on after a record whose size is damaged", async () => {
    const chunks = threeChunks();
    chunks[0].writeUInt32LE(0xffff_fff0, recordAt(chunks[0], 4) + 4);
    expect(await read(header, ...chunks)).toMatchObject({
      ids: range(1, 30).filter((id) => id !== 5),
      damages: [{ kind: "checksum", offset: chunkAt(0), lostRecords: 1 }],
    });
  });

  it("tells of a changed value, and of damaged headers", async () => {
    const chunks = threeChunks();
    chunks[0][chunks[0].indexOf("ana", 0, "utf16le")]++;
    chunks[1].fill(0xff, 0, 512);
    expect(await read(Buffer.from(header).fill(9, 42, 44), ...chunks)).toMatchObject({
      ids: range(1, 30),
      damages: [
        { kind: "checksum", offset: 0 },
        { kind: "checksum", offset: chunkAt(0), lostRecords: 0 },
        { kind: "chunk", offset: chunkAt(1), lostRecords: null },
      ],
    });
  });
});

describe("records that break the format or a limit", () => {
  const wrapped = (times, wrap) => range(1, times).reduce(wrap, element("Leaf", {}, "x"));
  const repeated = (times, value) => Array(times).fill(value);

  it.each([
    ["deep elements", wrapped(200, (inner) => element("A", {}, inner)), "levels deep"],
    ["deep values", wrapped(70, (inner) => element("A", {}, nested(inner))), "levels deep"],
    [
      "values that multiply",
      wrapped(30, (inner) => element("A", {}, ...repeated(4, nested(inner)))),
      "16 MiB",
    ],
    [
      "a long text many times",
      element("A", {}, ...repeated(5000, text("x".repeat(10_000)))),
      "16 MiB",
    ],
    ["an unknown type", element("A", {}, typed(0x7f, Buffer.alloc(4))), "unknown type 0x7f"],
    ["a short number", element("A", {}, typed(0x0a, Buffer.alloc(3))), "doesn't fit its type"],
    ["a short array", element("A", {}, typed(0x88, Buffer.alloc(6))), "doesn't fit its type"],
    ["a missing value", element("A", {}, token(0x0d, [9, 0, 1])), "fewer values"],
    ["a template in a template", element("A", {}, token(0x0c, [])), "token 0xc out of place"],
    [
      "a huge count of values",
      element("A", {}, typed(0x21, Buffer.from("0c010000000026020000ffffffff", "hex"))),
      "out of range",
    ],
  ])("reports %s, and reads the other records", async (_, event, cause) => {
    const { ids, damages } = await read(encodeEvtx([events[0], event, events[2]], { perChunk: 2 }));
    expect(ids).toEqual([1, 3]);
    expect(damages).toMatchObject([
      { kind: "record", lostRecords: 1, message: expect.stringContaining(cause) },
    ]);
  });
});

describe("seeded damage", () => {
  const file = Buffer.concat([header, ...threeChunks()]);
  const usedBytes = threeChunks()[0].readUInt32LE(48);

  it("states every cut, and its count of lost events is right", async () => {
    const random = new Random("evtx", "cuts");
    for (let trial = 0; trial < 300; trial++) {
      const length = chunkAt(random.int(0, 2)) + random.int(0, usedBytes + 500);
      const { ids, damages } = await read(file.subarray(0, length));
      expect(ids).toEqual(range(1, ids.length));
      expect(new Set(damages.map(({ kind }) => kind))).toEqual(new Set(["cut"]));
      const losses = damages.map(({ lostRecords }) => lostRecords);
      if (!losses.includes(null))
        expect(losses.reduce((sum, lost) => sum + lost)).toBe(30 - ids.length);
    }
  });

  it("never gives other events in silence", async () => {
    const random = new Random("evtx", "damage");
    const { records: expected } = await readPartly(file);
    for (let trial = 0; trial < 300; trial++) {
      const damaged = Buffer.from(file);
      damageBytes(damaged.subarray(chunkAt(random.int(0, 2))).subarray(0, usedBytes), random);
      const { records, damages } = await readPartly(damaged);
      if (damages.length === 0) expect(records).toEqual(expected);
      expect(records.length).toBeGreaterThanOrEqual(20);
    }
  });

  it("accounts for every record when the checksums are made to fit the damage", async () => {
    const random = new Random("evtx", "sealed");
    const [clean] = threeChunks();
    for (let trial = 0; trial < 2000; trial++) {
      const chunk = Buffer.from(clean);
      damageBytes(chunk.subarray(512, usedBytes), random);
      const { records, damages } = await readPartly(
        Buffer.concat([fileHeader(1), setChecksums(chunk)]),
      );
      expect(damages.reduce((sum, { lostRecords }) => sum + lostRecords, records.length)).toBe(10);
    }
  });
});
