import { BadRecordError } from "./damage.js";

export type Scalar = string | number | boolean | null;

type Decode = (bytes: Buffer, at: number, size: number) => Scalar;

interface ValueType {
  decode: Decode;
  /** The size of every value of the type, where that is fixed. */
  width?: number;
}

const [nullType, stringType, ansiType, sizeType, sidType] = [0x00, 0x01, 0x02, 0x10, 0x13];
const arrayFlag = 0x80;

const hexPairs = Array.from({ length: 256 }, (_, byte) => byte.toString(16).toUpperCase().padStart(2, "0"));
const padded = (value: number, digits: number): string => String(value).padStart(digits, "0");

function withoutEndingNuls(text: string): string {
  let end = text.length;
  while (end > 0 && text.charCodeAt(end - 1) === 0) end--;
  return text.slice(0, end);
}

const utf16 = (bytes: Buffer, at: number, size: number): string => bytes.toString("utf16le", at, at + size);

/** The file doesn't name its code page. This is that of Windows in English and most of western Europe. */
const ansi = (bytes: Buffer, at: number, size: number): string =>
  new TextDecoder("windows-1252").decode(bytes.subarray(at, at + size), { stream: true });

/** A JavaScript number would round an integer past 2^53, so that is given as its digits. */
function exactInteger(value: bigint): number | string {
  const number = Number(value);
  return Number.isSafeInteger(number) ? number : String(value);
}

/** JSON has no NaN or infinity, so those are given as text. */
const real = (value: number): number | string => (Number.isFinite(value) ? value : String(value));

/** The shortest decimal that is the same 32-bit float: 0.1, and not 0.10000000149011612. */
function shortestFloat(value: number): number {
  for (let digits = 1; digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}

function hexInteger(bytes: Buffer, at: number, size: number): string {
  if (size !== 4 && size !== 8) throw wrongSize(size);
  const low = bytes.readUInt32LE(at).toString(16);
  const high = size === 8 ? bytes.readUInt32LE(at + 4) : 0;
  return high === 0 ? `0x${low}` : `0x${high.toString(16)}${low.padStart(8, "0")}`;
}

/** A GUID's first three groups are stored with their lowest byte first. */
const guidGroups = [
  [3, 2, 1, 0],
  [5, 4],
  [7, 6],
  [8, 9],
  [10, 11, 12, 13, 14, 15],
];

function guid(bytes: Buffer, at: number): string {
  let text = "";
  for (const group of guidGroups) {
    if (text !== "") text += "-";
    for (const place of group) text += hexPairs[bytes[at + place] as number];
  }
  return text;
}

const millisecondsFrom1601To1970 = 11_644_473_600_000;

/** A count of 100 ns ticks since 1601, spelt to the microsecond. */
function fileTime(bytes: Buffer, at: number): string {
  const ticks = bytes.readBigUInt64LE(at);
  const date = new Date(Number(ticks / 10_000n) - millisecondsFrom1601To1970);
  const microseconds = Number((ticks % 10_000n) / 10n);
  return `${date.toISOString().slice(0, -1)}${padded(microseconds, 3)}Z`;
}

function systemTime(bytes: Buffer, at: number): string {
  const field = (place: number, digits: number): string => padded(bytes.readUInt16LE(at + 2 * place), digits);
  // Field 2 is the day of the week.
  const date = `${field(0, 4)}-${field(1, 2)}-${field(3, 2)}`;
  return `${date}T${field(4, 2)}:${field(5, 2)}:${field(6, 2)}.${field(7, 3)}000Z`;
}

const sidSize = (bytes: Buffer, at: number): number => 8 + 4 * (bytes[at + 1] ?? 0);

function sid(bytes: Buffer, at: number, size: number): string {
  const end = at + sidSize(bytes, at);
  if (end > at + size) throw wrongSize(size);
  let text = `S-${bytes[at]}-${bytes.readUIntBE(at + 2, 6)}`;
  for (let part = at + 8; part < end; part += 4) text += `-${bytes.readUInt32LE(part)}`;
  return text;
}

const binary: Decode = (bytes, at, size) => bytes.toString("hex", at, at + size).toUpperCase();

const valueTypes: Record<number, ValueType> = {
  [stringType]: { decode: (bytes, at, size) => withoutEndingNuls(utf16(bytes, at, size)) },
  [ansiType]: { decode: (bytes, at, size) => withoutEndingNuls(ansi(bytes, at, size)) },
  3: { width: 1, decode: (bytes, at) => bytes.readInt8(at) },
  4: { width: 1, decode: (bytes, at) => bytes.readUInt8(at) },
  5: { width: 2, decode: (bytes, at) => bytes.readInt16LE(at) },
  6: { width: 2, decode: (bytes, at) => bytes.readUInt16LE(at) },
  7: { width: 4, decode: (bytes, at) => bytes.readInt32LE(at) },
  8: { width: 4, decode: (bytes, at) => bytes.readUInt32LE(at) },
  9: { width: 8, decode: (bytes, at) => exactInteger(bytes.readBigInt64LE(at)) },
  10: { width: 8, decode: (bytes, at) => exactInteger(bytes.readBigUInt64LE(at)) },
  11: { width: 4, decode: (bytes, at) => real(shortestFloat(bytes.readFloatLE(at))) },
  12: { width: 8, decode: (bytes, at) => real(bytes.readDoubleLE(at)) },
  13: { width: 4, decode: (bytes, at) => bytes.readUInt32LE(at) !== 0 },
  14: { decode: binary },
  15: { width: 16, decode: guid },
  [sizeType]: { decode: hexInteger },
  17: { width: 8, decode: fileTime },
  18: { width: 16, decode: systemTime },
  [sidType]: { decode: sid },
  20: { width: 4, decode: hexInteger },
  21: { width: 8, decode: hexInteger },
  // A handle has no documented spelling, and XML that is stored as text stays text.
  32: { decode: binary },
  35: { decode: (bytes, at, size) => withoutEndingNuls(utf16(bytes, at, size)) },
};

const wrongSize = (size: number): Error => new BadRecordError(`a value's size, ${size}, doesn't fit its type`);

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
  if (code === sidType) return sidSize(bytes, at);
  if (code === sizeType) return arraySize % 8 === 0 ? 8 : 4;
  return typeOf(code).width ?? arraySize;
}

function decodeArray(code: number, bytes: Buffer, start: number, size: number): Scalar[] {
  if (code === stringType) return splitStrings(utf16(bytes, start, size));
  if (code === ansiType) return splitStrings(ansi(bytes, start, size));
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
export function decodeValue(code: number, bytes: Buffer, at: number, size: number): Scalar | Scalar[] {
  if (code === nullType) return null;
  if (code & arrayFlag) return decodeArray(code - arrayFlag, bytes, at, size);
  const { decode, width } = typeOf(code);
  if (size === 0) return code === stringType || code === ansiType ? "" : null;
  if (width !== undefined && size !== width) throw wrongSize(size);
  return decode(bytes, at, size);
}
