// Builds synthetic packets and capture files, byte by byte.
import ipaddr from "ipaddr.js";

export const captureStart = Date.UTC(2024, 2, 1, 9) / 1000;

const hex = (text) => Buffer.from(text.replaceAll(" ", ""), "hex");
const addressBytes = (address) => Buffer.from(ipaddr.parse(address).toByteArray());

/** Whole numbers, each given as `[size in bytes, value]`. */
function numbers(fields, littleEndian = false) {
  return Buffer.concat(
    fields.map(([size, value]) => {
      const bytes = hex(value.toString(16).padStart(size * 2, "0"));
      return littleEndian ? bytes.reverse() : bytes;
    }),
  );
}
const big = (size, value) => numbers([[size, value]]);

/** `flags` are letters, such as `SA`. */
export function tcp(from, to, flags, { sequence = 1, data = 0 } = {}) {
  const mask = [...flags].reduce((bits, letter) => bits | (1 << "FSRPAU".indexOf(letter)), 0);
  const header = [
    big(2, from),
    big(2, to),
    big(4, sequence),
    big(4, 0),
    big(2, 0x5000 | mask),
    hex("ffff 0000 0000"),
  ];
  return { protocol: 6, bytes: Buffer.concat([...header, Buffer.alloc(data)]) };
}

export function udp(from, to, data = 0) {
  return {
    protocol: 17,
    bytes: Buffer.concat([big(2, from), big(2, to), big(2, 8 + data), Buffer.alloc(2 + data)]),
  };
}

export function icmp(type, code = 0, protocol = 1) {
  return { protocol, bytes: Buffer.from([type, code, 0, 0, 0, 0, 0, 0]) };
}

/** `length` overrides the header's, and `fragment` is the 16 bits of flags and offset. */
export function ipv4(
  source,
  destination,
  { protocol, bytes },
  { length, id = 0, fragment = 0 } = {},
) {
  const header = [hex("4500"), big(2, length ?? 20 + bytes.length), big(2, id), big(2, fragment)];
  const addresses = [addressBytes(source), addressBytes(destination)];
  return Buffer.concat([...header, Buffer.from([64, protocol, 0, 0]), ...addresses, bytes]);
}

export function ipv6(source, destination, { protocol, bytes }, { length = bytes.length } = {}) {
  const header = [hex("6000 0000"), big(2, length), Buffer.from([protocol, 64])];
  return Buffer.concat([...header, addressBytes(source), addressBytes(destination), bytes]);
}

/** Puts an IPv6 extension header, given without its first byte, before a payload. */
export function extension(protocol, rest, payload) {
  return {
    protocol,
    bytes: Buffer.concat([Buffer.from([payload.protocol]), hex(rest), payload.bytes]),
  };
}

export function behind(header, packet) {
  return Buffer.concat([hex(header), packet]);
}

export const macs = "00005e005301 00005e005302";

export function ethernet(packet) {
  return behind(`${macs} ${packet[0] >> 4 === 6 ? "86dd" : "0800"}`, packet);
}

/** `frames` are `[seconds after captureStart, bytes]`. */
export function pcapFile(
  frames,
  { linkType = 1, littleEndian = true, nanoseconds = false, snap = 262_144 } = {},
) {
  const words = (...values) =>
    numbers(
      values.map((value) => [4, value]),
      littleEndian,
    );
  const version = littleEndian ? 0x00040002 : 0x00020004;
  const records = frames.flatMap(([time, bytes]) => {
    const ticks = Math.round((time - Math.floor(time)) * (nanoseconds ? 1e9 : 1e6));
    const captured = bytes.subarray(0, snap);
    return [words(captureStart + Math.floor(time), ticks, captured.length, bytes.length), captured];
  });
  return Buffer.concat([
    words(nanoseconds ? 0xa1b23c4d : 0xa1b2c3d4, version, 0, 0, snap, linkType),
    ...records,
  ]);
}

/** The blocks of a pcapng section in one byte order. */
export function pcapngBlocks(littleEndian = true) {
  const fields = (...list) => numbers(list, littleEndian);
  const padded = (bytes) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3)]);
  function block(type, ...parts) {
    const body = padded(Buffer.concat(parts));
    return Buffer.concat([
      fields([4, type], [4, body.length + 12]),
      body,
      fields([4, body.length + 12]),
    ]);
  }
  const option = (code, value) =>
    padded(Buffer.concat([fields([2, code], [2, value.length]), value]));
  return {
    block,
    section: () =>
      block(0x0a0d0d0a, fields([4, 0x1a2b3c4d], [2, 1], [2, 0]), Buffer.alloc(8, 0xff)),
    interface: (linkType, { resolution = 6, offset = 0 } = {}) =>
      block(
        1,
        fields([2, linkType], [2, 0], [4, 0]),
        option(2, Buffer.from("eth10")),
        option(9, Buffer.from([resolution])),
        option(14, fields([8, offset])),
      ),
    packet: (id, ticks, bytes) =>
      block(
        6,
        fields(
          [4, id],
          [4, ticks >> 32n],
          [4, ticks & 0xffffffffn],
          [4, bytes.length],
          [4, bytes.length],
        ),
        bytes,
      ),
    simplePacket: (bytes) => block(3, fields([4, bytes.length]), bytes),
  };
}

export function pcapngFile(frames) {
  const blocks = pcapngBlocks();
  const ticks = (time) => BigInt(Math.round((captureStart + time) * 1e6));
  const packets = frames.map(([time, bytes]) => blocks.packet(0, ticks(time), bytes));
  return Buffer.concat([blocks.section(), blocks.interface(1), ...packets]);
}
