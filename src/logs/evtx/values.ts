import { BadRecordError } from "./damage.js";
import {
  ansi,
  binary,
  boolean,
  exactInteger,
  fileTime,
  guid,
  hexInteger,
  isZeros,
  real,
  shortestFloat,
  sid,
  sidSize,
  systemTime,
  utf16,
  withoutEndingNuls,
  wrongSize,
} from "./spelling.js";

export type Scalar = string | number | boolean | null;

type Decode = (bytes: Buffer, at: number, size: number) => Scalar;

interface ValueType {
  decode: Decode;
  /** The size of every value of the type, where that is fixed. */
  width?: number;
}

/** The format's codes for the types of values. */
const types = {
  null: 0x00,
  string: 0x01,
  ansi: 0x02,
  int8: 0x03,
  uint8: 0x04,
  int16: 0x05,
  uint16: 0x06,
  int32: 0x07,
  uint32: 0x08,
  int64: 0x09,
  uint64: 0x0a,
  real32: 0x0b,
  real64: 0x0c,
  boolean: 0x0d,
  binary: 0x0e,
  guid: 0x0f,
  size: 0x10,
  fileTime: 0x11,
  systemTime: 0x12,
  sid: 0x13,
  hex32: 0x14,
  hex64: 0x15,
  handle: 0x20,
  xmlText: 0x23,
} as const;
const arrayFlag = 0x80;

const valueTypes: Record<number, ValueType> = {
  [types.string]: { decode: (bytes, at, size) => withoutEndingNuls(utf16(bytes, at, size)) },
  [types.ansi]: { decode: (bytes, at, size) => withoutEndingNuls(ansi(bytes, at, size)) },
  [types.int8]: { width: 1, decode: (bytes, at) => bytes.readInt8(at) },
  [types.uint8]: { width: 1, decode: (bytes, at) => bytes.readUInt8(at) },
  [types.int16]: { width: 2, decode: (bytes, at) => bytes.readInt16LE(at) },
  [types.uint16]: { width: 2, decode: (bytes, at) => bytes.readUInt16LE(at) },
  [types.int32]: { width: 4, decode: (bytes, at) => bytes.readInt32LE(at) },
  [types.uint32]: { width: 4, decode: (bytes, at) => bytes.readUInt32LE(at) },
  [types.int64]: { width: 8, decode: (bytes, at) => exactInteger(bytes.readBigInt64LE(at)) },
  [types.uint64]: { width: 8, decode: (bytes, at) => exactInteger(bytes.readBigUInt64LE(at)) },
  [types.real32]: {
    width: 4,
    decode: (bytes, at) => real(shortestFloat(bytes.readFloatLE(at)), -6, 12),
  },
  [types.real64]: { width: 8, decode: (bytes, at) => real(bytes.readDoubleLE(at), -5, 15) },
  [types.boolean]: { width: 4, decode: boolean },
  [types.binary]: { decode: binary },
  [types.guid]: { width: 16, decode: guid },
  [types.size]: { decode: hexInteger },
  [types.fileTime]: { width: 8, decode: fileTime },
  [types.systemTime]: { width: 16, decode: systemTime },
  [types.sid]: { decode: sid },
  [types.hex32]: { width: 4, decode: hexInteger },
  [types.hex64]: { width: 8, decode: hexInteger },
  // A handle has no documented spelling, and XML that is stored as text stays text.
  [types.handle]: { decode: binary },
  [types.xmlText]: { decode: (bytes, at, size) => withoutEndingNuls(utf16(bytes, at, size)) },
};

function typeOf(code: number): ValueType {
  const type = valueTypes[code];
  if (!type) throw new BadRecordError(`it has a value of the unknown type 0x${code.toString(16)}`);
  return type;
}

/** Each string of an array ends in a NUL, which the last may lack. */
function splitStrings(text: string): string[] {
  const strings = text.split("\0");
  if (strings.at(-1) === "") strings.pop();
  return strings;
}

function itemSize(code: number, bytes: Buffer, at: number, arraySize: number): number {
  if (code === types.sid) return sidSize(bytes, at);
  if (code === types.size) return arraySize % 8 === 0 ? 8 : 4;
  return typeOf(code).width ?? arraySize;
}

function decodeArray(code: number, bytes: Buffer, start: number, size: number): Scalar[] {
  if (code === types.string) return splitStrings(utf16(bytes, start, size));
  if (code === types.ansi) return splitStrings(ansi(bytes, start, size));
  const items: Scalar[] = [];
  for (let at = start; at < start + size; ) {
    const width = itemSize(code, bytes, at, size);
    if (at + width > start + size) throw wrongSize(size);
    items.push(typeOf(code).decode(bytes, at, width));
    at += width;
  }
  return items;
}

/** A value of any type but nested BinXML, spelt as evtx_dump spells it. */
export function decodeValue(
  code: number,
  bytes: Buffer,
  at: number,
  size: number,
): Scalar | Scalar[] {
  if (code === types.null) return null;
  if (code & arrayFlag) return decodeArray(code - arrayFlag, bytes, at, size);
  const { decode, width } = typeOf(code);
  if (size === 0) return code === types.string || code === types.ansi ? "" : null;
  if (width === undefined || size === width || code === types.boolean)
    return decode(bytes, at, size);
  const isPadded = size > width && isZeros(bytes, at + width, at + size);
  if (!isPadded) throw wrongSize(size);
  return decode(bytes, at, width);
}
