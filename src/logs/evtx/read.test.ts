import { describe, expect, it } from "vitest";
import { encodeChunks, encodeEvtx, fileHeader } from "../../../test/support/evtx-encoder.js";
import {
  element,
  littleEndian,
  namedToken,
  nested,
  nothing,
  text,
  texts,
  token,
  typed,
  utf16,
  windowsEvent,
} from "../../../test/support/evtx-events.js";
import { isEvtx, readEvtx } from "./read.js";

async function read(...pieces) {
  const records = [];
  for await (const record of readEvtx(pieces)) records.push(record);
  return records;
}

const eventWith = async (data) => (await read(encodeEvtx([windowsEvent({ data })])))[0].Event;
const field = (Name, ...content) => element("Data", { Name }, ...content);
const eventData = async (...content) =>
  (await eventWith(element("EventData", {}, ...content))).EventData;
const userData = async (...content) =>
  (await eventWith(element("UserData", {}, element("Own", {}, ...content)))).UserData.Own;
const hex = (digits) => Buffer.from(digits, "hex");
const counted = (characters) =>
  Buffer.concat([littleEndian(2, characters.length), utf16(characters)]);

describe("reading a file", () => {
  const events = Array.from({ length: 700 }, (_, n) =>
    windowsEvent({ recordId: n + 1, data: n % 2 ? { User: `user${n}` } : { Port: n } }),
  );

  it("gives an event in the shape of evtx_dump's JSON", async () => {
    expect(
      await eventWith({ TargetUserName: "ana", "Threat Name": "none ", LogonType: 3 }),
    ).toEqual({
      "#attributes": { xmlns: "http://schemas.microsoft.com/win/2004/08/events/event" },
      System: {
        Provider: { "#attributes": { Name: "Microsoft-Windows-Security-Auditing" } },
        EventID: 4624,
        TimeCreated: { "#attributes": { SystemTime: "2024-03-01T12:00:00.250000Z" } },
        EventRecordID: 1,
        Channel: "Security",
        Computer: "ws1.example.test",
        Security: null,
      },
      EventData: { TargetUserName: "ana", "Threat Name": "none ", LogonType: 3 },
    });
  });

  it.each([7, 4096, 65_537, 10 ** 6])(
    "reads many chunks and templates from pieces of %i bytes",
    async (size) => {
      const file = encodeEvtx(events);
      async function* pieces() {
        // One buffer for all pieces, as a caller that reads from a file handle has.
        const piece = new Uint8Array(size);
        for (let at = 0; at < file.length; at += size)
          yield piece.subarray(0, file.copy(piece, 0, at));
      }
      const found = [];
      for await (const { Event } of readEvtx(pieces())) found.push(Event.EventData);
      expect(file.length).toBeGreaterThan(3 * 65_536);
      expect(found).toEqual(events.map((_, n) => (n % 2 ? { User: `user${n}` } : { Port: n })));
    },
  );

  it("takes no more bytes than it needs, and closes its source when the caller stops", async () => {
    const seen = [];
    async function* source() {
      try {
        for (const block of [fileHeader(3), ...encodeChunks(events)]) {
          seen.push(block.length);
          yield block;
        }
      } finally {
        seen.push("closed");
      }
    }
    for await (const _ of readEvtx(source())) break;
    expect(seen).toEqual([4096, 65_536, "closed"]);
  });

  it("knows an EVTX file by its first bytes", () => {
    expect(
      [fileHeader(0), Buffer.from("ElfFile"), Buffer.from('{"Event": {}}')].map(isEvtx),
    ).toEqual([true, false, false]);
  });
});

describe("values", () => {
  const sids = ["010100000000000512000000", "01020000000000052000000020020000"];

  it.each([
    ["null", 0x00, "", ""],
    ["text with a NUL at its end", 0x01, "e90000d83dd800de0000", "é\ufffd😀"],
    ["text with a NUL inside", 0x01, "610000006200", "a\0b"],
    ["ANSI text", 0x02, "4180e900", "A€é"],
    ["int8", 0x03, "ff", -1],
    ["uint8", 0x04, "ff", 255],
    ["int16", 0x05, "feff", -2],
    ["uint16", 0x06, "feff", 65_534],
    ["uint16 padded with zeros", 0x06, "05000000", 5],
    ["int32", 0x07, "fdffffff", -3],
    ["uint32", 0x08, "fdffffff", 4_294_967_293],
    ["uint32 with no bytes", 0x08, "", ""],
    ["int64", 0x09, "fcffffffffffffff", -4],
    ["the largest exact uint64", 0x0a, "ffffffffffff1f00", Number.MAX_SAFE_INTEGER],
    ["a larger uint64", 0x0a, "ffffffffffffffff", "18446744073709551615"],
    ["real32", 0x0b, "cdcccc3d", "0.1"],
    ["real64", 0x0c, "000000000000f03f", "1.0"],
    ["a large real64", 0x0c, "0080e03779c34143", "1e+16"],
    ["an infinite real64", 0x0c, "000000000000f0ff", "-inf"],
    ["false", 0x0d, "00000000", false],
    ["true in one byte", 0x0d, "01", true],
    ["a Boolean that is neither", 0x0d, "07000000", 7],
    ["binary", 0x0e, "00ab", "00AB"],
    ["a GUID", 0x0f, "33221100554477668899aabbccddeeff", "00112233-4455-6677-8899-AABBCCDDEEFF"],
    ["a 32-bit size", 0x10, "ff000000", "0xff"],
    ["a 64-bit size", 0x10, "0100000002000000", "0x200000001"],
    ["a FILETIME", 0x11, "0a803ed5deb19d01", "1970-01-01T00:00:00.000001Z"],
    ["an unset FILETIME", 0x11, "0000000000000000", "1601-01-01T00:00:00.000000Z"],
    ["a SYSTEMTIME", 0x12, "e8070300050001000c0022003800fa00", "2024-03-01T12:34:56.250000Z"],
    ["an unset SYSTEMTIME", 0x12, "00".repeat(16), "1601-01-01T00:00:00.000000Z"],
    ["a SID", 0x13, sids[1], "S-1-5-32-544"],
    ["hex32", 0x14, "6d0000c0", "0xc000006d"],
    ["hex64", 0x15, "0000000000002080", "0x8020000000000000"],
    ["a handle", 0x20, "0a000000", "0A000000"],
    ["XML as text", 0x23, "3c0061002f003e00", "<a/>"],
    ["an array of texts", 0x81, "6100000000006200", ["a", "", "b"]],
    ["an array of one text", 0x81, "61000000", "a"],
    ["an empty array", 0x81, "", ""],
    ["an array of ANSI texts", 0x82, "41004200", ["A", "B"]],
    ["an array of numbers", 0x86, "01000200", [1, 2]],
    ["an array of Booleans", 0x8d, "0100000000000000", [true, false]],
    ["an array of SIDs", 0x93, sids.join(""), ["S-1-5-18", "S-1-5-32-544"]],
    ["an array of hex32", 0x94, "ff00000000000000", ["0xff", "0x0"]],
  ])("spells %s", async (_, type, digits, expected) => {
    expect(await eventData(field("Value", typed(type, hex(digits))))).toEqual({ Value: expected });
  });
});

describe("elements", () => {
  it("lists Data elements that have no name, even beside named ones", async () => {
    expect((await eventWith(["only"])).EventData).toEqual({ Data: { "#text": "only" } });
    expect((await eventWith(["a", "", "c"])).EventData).toEqual({
      Data: { "#text": ["a", "", "c"] },
    });
    const mixed = await eventData(
      element("Data", {}, "a"),
      field("User", "b"),
      element("Data", {}, text("c")),
    );
    expect(mixed).toEqual({ User: "b", Data: { "#text": ["a", "c"] } });
  });

  it("numbers a repeated name, so that no value is lost", async () => {
    expect(await eventData(field("Ip", "a"), field("Ip", "b"), field("Ip_1", "c"))).toEqual({
      Ip: "a",
      Ip_1: "b",
      Ip_1_1: "c",
    });
  });

  it("repeats an element for each item of an array", async () => {
    const own = await userData(
      element("File", {}, texts(["a", "b"])),
      element("Key", { id: texts(["c", "d"]) }),
    );
    expect(own).toEqual({
      File: "a",
      File_1: "b",
      Key: { "#attributes": { id: "c" } },
      Key_1: { "#attributes": { id: "d" } },
    });
  });

  it("takes Data for a field only directly under EventData or UserData", async () => {
    expect(await userData(field("User", "a"))).toEqual({
      Data: { "#attributes": { Name: "User" }, "#text": "a" },
    });
  });

  it("leaves out empty attributes, and gives null for an empty element", async () => {
    const own = await userData(
      element("A", { x: nothing, y: text("") }),
      element("B", {}, typed(0x21, hex(""))),
    );
    expect(own).toEqual({ A: null, B: null });
  });

  it("joins text, references, CDATA and values, and skips processing instructions", async () => {
    const parts = [
      "a",
      namedToken(0x49, "amp"),
      token(0x48, littleEndian(2, 65)),
      namedToken(0x09, "other"),
    ];
    const instruction = [namedToken(0x0a, "target"), token(0x0b, counted("ignored"))];
    const content = [
      ...parts,
      ...instruction,
      token(0x07, counted("<b>")),
      typed(0x14, hex("ff000000")),
    ];
    expect(await userData(element("Text", { title: parts }, ...content))).toEqual({
      Text: { "#attributes": { title: "a&A&other;" }, "#text": "a&A&other;<b>0xff" },
    });
  });

  it.each(["template", "bare", "dependent"])(
    "reads XML in the %s form, as a record and as a value",
    async (form) => {
      const inner = element("EventData", { Name: "kind" }, field("User", "a"));
      const expected = [{ Event: { EventData: { "#attributes": { Name: "kind" }, User: "a" } } }];
      expect(await read(encodeEvtx([element("Event", {}, inner)], { form }))).toEqual(expected);
      expect(await read(encodeEvtx([element("Event", {}, nested(inner, form))]))).toEqual(expected);
    },
  );

  it("keeps names such as __proto__ as data", async () => {
    const named = element(
      "__proto__",
      JSON.parse('{"__proto__": "a"}'),
      element("polluted", {}, "yes"),
    );
    const own = await userData(named, element("constructor", {}, "b"));
    expect(JSON.stringify(own)).toBe(
      '{"__proto__":{"#attributes":{"__proto__":"a"},"polluted":"yes"},"constructor":"b"}',
    );
    const fields = await eventData(
      field(text("__proto__"), texts(["a", "b"])),
      field("toString", "c"),
    );
    expect(JSON.stringify(fields)).toBe('{"__proto__":["a","b"],"toString":"c"}');
    expect([own, fields].map(Object.getPrototypeOf)).toEqual([Object.prototype, Object.prototype]);
  });
});
