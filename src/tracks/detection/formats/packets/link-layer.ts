import type { Frame } from "./frame.js";

/** Where a frame's IP header starts, or why it has none. */
export type IpStart = number | "not IP" | "unreadable";

const ipTypes = new Set([0x0800, 0x86dd]);
/** 802.1Q, 802.1ad, and the tags that switches used for QinQ before it. */
const vlanTypes = new Set([0x8100, 0x88a8, 0x9100, 0x9200]);
const mplsTypes = new Set([0x8847, 0x8848]);
const pppoeSessionType = 0x8864;
/** Up to this, Ethernet's type field is a length, and an LLC header follows. */
const longestLlcFrame = 1500;
const snapSignature = 0xaaaa0300;
const pppIpProtocols = new Set([0x0021, 0x0057]);
/** `AF_INET`, then the values that `AF_INET6` has on Linux, Windows and the BSDs. */
const ipFamilies = new Set([2, 10, 23, 24, 28, 30]);

function rawIp({ bytes, end }: Frame, at: number): IpStart {
  if (at >= end) return "unreadable";
  const version = bytes.readUInt8(at) >> 4;
  return version === 4 || version === 6 ? at : "not IP";
}

function afterPpp({ bytes, end }: Frame, at: number): IpStart {
  if (at + 4 > end) return "unreadable";
  const hasAddress = bytes.readUInt16BE(at) === 0xff03;
  const protocolAt = hasAddress ? at + 2 : at;
  return pppIpProtocols.has(bytes.readUInt16BE(protocolAt)) ? protocolAt + 2 : "not IP";
}

function afterMpls(frame: Frame, firstLabel: number): IpStart {
  for (let label = firstLabel; label + 4 <= frame.end; label += 4) {
    const isLast = frame.bytes.readUInt8(label + 2) & 1;
    if (isLast) return rawIp(frame, label + 4);
  }
  return "unreadable";
}

/** Reads a header of `headerSize` bytes that names its payload by an EtherType at `typeOffset`. */
function afterEtherType(frame: Frame, typeOffset: number, headerSize: number): IpStart {
  const { bytes, start, end } = frame;
  let typeAt = start + typeOffset;
  let payload = start + headerSize;
  while (payload <= end) {
    const type = bytes.readUInt16BE(typeAt);
    if (ipTypes.has(type)) return payload;
    if (mplsTypes.has(type)) return afterMpls(frame, payload);
    if (type === pppoeSessionType) return afterPpp(frame, payload + 6);
    const isSnap =
      type <= longestLlcFrame &&
      payload + 8 <= end &&
      bytes.readUInt32BE(payload) === snapSignature;
    if (!isSnap && !vlanTypes.has(type)) return "not IP";
    // Both end in the next EtherType.
    payload += isSnap ? 8 : 4;
    typeAt = payload - 2;
  }
  return "unreadable";
}

/** The address family is in the byte order of the machine that made the capture. */
function afterLoopback({ bytes, start, end }: Frame): IpStart {
  if (start + 4 > end) return "unreadable";
  const family = Math.min(bytes.readUInt32LE(start), bytes.readUInt32BE(start));
  return ipFamilies.has(family) ? start + 4 : "not IP";
}

const links: { types: number[]; findIp(frame: Frame): IpStart }[] = [
  // Ethernet
  { types: [1], findIp: (frame) => afterEtherType(frame, 12, 14) },
  // Linux cooked, versions 1 and 2
  { types: [113], findIp: (frame) => afterEtherType(frame, 14, 16) },
  { types: [276], findIp: (frame) => afterEtherType(frame, 0, 20) },
  // Cisco HDLC
  { types: [104], findIp: (frame) => afterEtherType(frame, 2, 4) },
  { types: [12, 14, 101, 228, 229], findIp: (frame) => rawIp(frame, frame.start) },
  { types: [9, 50], findIp: (frame) => afterPpp(frame, frame.start) },
  { types: [0, 108], findIp: afterLoopback },
];
const linksByType = new Map(links.flatMap((link) => link.types.map((type) => [type, link])));

/** Undefined for a link type that we don't read, such as Wi-Fi or USB. */
export function findIpHeader(frame: Frame): IpStart | undefined {
  return linksByType.get(frame.linkType)?.findIp(frame);
}
