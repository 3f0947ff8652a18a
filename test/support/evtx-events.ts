// The events that `encodeEvtx` writes: XML elements with typed values.

/** An element. Content may be elements, fixed text, typed values and raw tokens. */
export const element = (name, attributes = {}, ...content) => ({
  kind: "element",
  name,
  attributes,
  content,
});

/** A value that a record puts into its template, with the format's code for its type. */
export const typed = (type, bytes) => ({ kind: "value", type, bytes });

/** A value that is itself XML: a template with values, or bare elements with or without their dependency field. */
export const nested = (root, form = "template") => ({ kind: "value", type: 0x21, root, form });

/** A token that is followed by these bytes, or by a name. */
export const token = (code, bytes) => ({ kind: "token", code, bytes });
export const namedToken = (code, name) => ({ kind: "token", code, name });

export const utf16 = (text) => Buffer.from(text, "utf16le");

export function littleEndian(size, value) {
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(BigInt.asUintN(64, BigInt(value)));
  return bytes.subarray(0, size);
}

export const text = (value) => typed(0x01, utf16(value));
export const texts = (values) => typed(0x81, utf16(values.map((value) => `${value}\0`).join("")));
export const nothing = typed(0x00, Buffer.alloc(0));

export function fileTime(time) {
  const ticks = (BigInt(Date.parse(time)) + 11_644_473_600_000n) * 10_000n;
  return typed(0x11, littleEndian(8, ticks));
}

function typedValue(value) {
  if (typeof value === "string") return text(value);
  if (typeof value === "number") return typed(0x08, littleEndian(4, value));
  return value;
}

/** `data` is an object of named fields, a list of unnamed strings, or an element such as UserData. */
function dataElement(data) {
  if (data.kind === "element") return data;
  if (Array.isArray(data)) return element("EventData", {}, element("Data", {}, texts(data)));
  const fields = Object.entries(data).map(([Name, value]) =>
    element("Data", { Name }, typedValue(value)),
  );
  return element("EventData", {}, ...fields);
}

/** A synthetic event, laid out as Windows lays one out. */
export function windowsEvent({
  provider = "Microsoft-Windows-Security-Auditing",
  eventId = 4624,
  time = "2024-03-01T12:00:00.250Z",
  recordId = 1,
  channel = "Security",
  computer = "ws1.example.test",
  data = {},
} = {}) {
  const system = element(
    "System",
    {},
    element("Provider", { Name: text(provider) }),
    element("EventID", { Qualifiers: nothing }, typed(0x06, littleEndian(2, eventId))),
    element("TimeCreated", { SystemTime: fileTime(time) }),
    element("EventRecordID", {}, typed(0x0a, littleEndian(8, recordId))),
    element("Channel", {}, text(channel)),
    element("Computer", {}, text(computer)),
    element("Security", { UserID: nothing }),
  );
  const xmlns = "http://schemas.microsoft.com/win/2004/08/events/event";
  return element("Event", { xmlns }, system, nested(dataElement(data)));
}
