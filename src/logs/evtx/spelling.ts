// How the bytes of each type of value are spelt in JSON. The spellings are those of evtx_dump.
import { BadRecordError } from "./damage.js";

export const wrongSize = (size: number): Error =>
  new BadRecordError(`a value's size, ${size}, doesn't fit its type`);

const hexPairs = Array.from({ length: 256 }, (_, byte) =>
  byte.toString(16).toUpperCase().padStart(2, "0"),
);
const padded = (value: number, digits: number): string => String(value).padStart(digits, "0");

export const isZeros = (bytes: Buffer, at: number, end: number): boolean =>
  bytes.subarray(at, end).every((byte) => byte === 0);

export function withoutEndingNuls(text: string): string {
  let end = text.length;
  while (end > 0 && text.charCodeAt(end - 1) === 0) end--;
  return text.slice(0, end);
}

/** Windows allows half a surrogate pair, which UTF-8 can't hold. It becomes U+FFFD. */
export const utf16 = (bytes: Buffer, at: number, size: number): string =>
  bytes.toString("utf16le", at, at + size).toWellFormed();

/** The file doesn't name its code page. This is that of Windows in English and most of western Europe. */
const ansiDecoder = new TextDecoder("windows-1252");

/** Without `stream`, some versions of Node take this code page for Latin-1, and lose signs such as the euro. */
export const ansi = (bytes: Buffer, at: number, size: number): string =>
  ansiDecoder.decode(bytes.subarray(at, at + size), { stream: true });

/** A JavaScript number would round an integer past 2^53, so that is given as its digits. */
export function exactInteger(value: bigint): number | string {
  const number = Number(value);
  return Number.isSafeInteger(number) ? number : String(value);
}

/** Always with a point or an exponent. The powers of ten from `lowest` to `highest` are written out in full. */
export function real(value: number, lowest: number, highest: number): string {
  if (!Number.isFinite(value)) return String(value).replace("Infinity", "inf");
  if (Object.is(value, -0)) return "-0.0";
  const scientific = value.toExponential();
  const power = Number(scientific.split("e")[1]);
  if (power < lowest || power > highest) return scientific;
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

/** Some providers put other numbers than 0 and 1 in a Boolean, and those are kept. */
export function boolean(bytes: Buffer, at: number, size: number): boolean | number {
  const value = bytes.readIntLE(at, Math.min(size, 4));
  return value === 0 || value === 1 ? value === 1 : value;
}

/** The shortest decimal that is the same 32-bit float: 0.1, and not 0.10000000149011612. */
export function shortestFloat(value: number): number {
  for (let digits = 1; digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}

export function hexInteger(bytes: Buffer, at: number, size: number): string {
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

export function guid(bytes: Buffer, at: number): string {
  let text = "";
  for (const group of guidGroups) {
    if (text !== "") text += "-";
    for (const place of group) text += hexPairs[bytes[at + place] as number];
  }
  return text;
}

const millisecondsFrom1601To1970 = 11_644_473_600_000;

/** A count of 100 ns ticks since 1601, spelt to the microsecond. */
export function fileTime(bytes: Buffer, at: number): string {
  const ticks = bytes.readBigUInt64LE(at);
  const date = new Date(Number(ticks / 10_000n) - millisecondsFrom1601To1970);
  const microseconds = Number((ticks % 10_000n) / 10n);
  return `${date.toISOString().slice(0, -1)}${padded(microseconds, 3)}Z`;
}

export function systemTime(bytes: Buffer, at: number): string {
  // An unset time is spelt as an unset FILETIME is.
  if (isZeros(bytes, at, at + 16)) return fileTime(bytes, at);
  const field = (place: number, digits: number): string =>
    padded(bytes.readUInt16LE(at + 2 * place), digits);
  // Field 2 is the day of the week.
  const date = `${field(0, 4)}-${field(1, 2)}-${field(3, 2)}`;
  return `${date}T${field(4, 2)}:${field(5, 2)}:${field(6, 2)}.${field(7, 3)}000Z`;
}

export const sidSize = (bytes: Buffer, at: number): number => 8 + 4 * (bytes[at + 1] ?? 0);

export function sid(bytes: Buffer, at: number, size: number): string {
  const end = at + sidSize(bytes, at);
  if (end > at + size) throw wrongSize(size);
  let text = `S-${bytes[at]}-${bytes.readUIntBE(at + 2, 6)}`;
  for (let part = at + 8; part < end; part += 4) text += `-${bytes.readUInt32LE(part)}`;
  return text;
}

export const binary = (bytes: Buffer, at: number, size: number): string =>
  bytes.toString("hex", at, at + size).toUpperCase();
