import ipaddr from "ipaddr.js";
import type { Frame } from "./frame.js";

export const protocols = { icmp: 1, tcp: 6, udp: 17, icmpv6: 58, sctp: 132 };

/** The headers of an IP packet. */
export interface Packet {
  /** Its place in the file, from 1, as Wireshark numbers it. */
  number: number;
  /** Epoch microseconds. */
  time: number;
  /** The address's bytes, a character each: a quick key. `addressText` spells it. */
  source: string;
  destination: string;
  protocol: number;
  ipBytes: number;
  /** For ICMP, the type and the code. Null if the packet shows none. */
  sourcePort: number | null;
  destinationPort: number | null;
  tcp: { flags: number; sequence: number; hasData: boolean } | null;
  fragment: { id: number; isFirst: boolean } | null;
}

/** What an IP header says, and where the header after it starts. */
interface IpHeader
  extends Pick<Packet, "source" | "destination" | "protocol" | "ipBytes" | "fragment"> {
  payload: number;
}

const portProtocols = new Set([protocols.tcp, protocols.udp, protocols.sctp]);
/** Hop-by-hop options, routing, destination options and Shim6, which all give their length alike. */
const plainExtensions = new Set([0, 43, 60, 140]);
const fragmentExtension = 44;
const noNextHeader = 59;

export function addressText(address: string): string {
  if (address.length === 4) return [0, 1, 2, 3].map((index) => address.charCodeAt(index)).join(".");
  return ipaddr.fromByteArray([...Buffer.from(address, "latin1")]).toString();
}

export function isIcmp(protocol: number): boolean {
  return protocol === protocols.icmp || protocol === protocols.icmpv6;
}

/** Whether this protocol's header gives `sourcePort` and `destinationPort`. */
export function hasPorts(protocol: number): boolean {
  return portProtocols.has(protocol) || isIcmp(protocol);
}

/** A network card that splits packets itself is handed them with a length of 0. */
function offloadedLength(frame: Frame, at: number): number {
  return frame.wireLength - (at - frame.start);
}

function readIpv4(frame: Frame, at: number): IpHeader | undefined {
  const { bytes } = frame;
  const headerSize = (bytes.readUInt8(at) & 0x0f) * 4;
  const ipBytes = bytes.readUInt16BE(at + 2) || offloadedLength(frame, at);
  if (headerSize < 20 || ipBytes < headerSize) return undefined;
  const fragmentBits = bytes.readUInt16BE(at + 6) & 0x3fff;
  const fragmentOffset = fragmentBits & 0x1fff;
  return {
    source: bytes.toString("latin1", at + 12, at + 16),
    destination: bytes.toString("latin1", at + 16, at + 20),
    protocol: bytes.readUInt8(at + 9),
    ipBytes,
    fragment:
      fragmentBits === 0 ? null : { id: bytes.readUInt16BE(at + 4), isFirst: fragmentOffset === 0 },
    payload: at + headerSize,
  };
}

function readIpv6(frame: Frame, at: number): IpHeader | undefined {
  const { bytes, end } = frame;
  if (at + 40 > end) return undefined;
  let protocol = bytes.readUInt8(at + 6);
  const payloadLength = bytes.readUInt16BE(at + 4);
  const isOffloaded = payloadLength === 0 && protocol !== noNextHeader;
  const ipBytes = isOffloaded ? offloadedLength(frame, at) : 40 + payloadLength;
  if (ipBytes < 40) return undefined;

  let payload = at + 40;
  let fragment: Packet["fragment"] = null;
  while (plainExtensions.has(protocol) || protocol === fragmentExtension) {
    if (payload + 8 > end || fragment?.isFirst === false) break;
    const isFragment = protocol === fragmentExtension;
    if (isFragment) {
      const fragmentOffset = bytes.readUInt16BE(payload + 2) >> 3;
      fragment = { id: bytes.readUInt32BE(payload + 4), isFirst: fragmentOffset === 0 };
    }
    protocol = bytes.readUInt8(payload);
    payload += isFragment ? 8 : (bytes.readUInt8(payload + 1) + 1) * 8;
  }
  const source = bytes.toString("latin1", at + 8, at + 24);
  const destination = bytes.toString("latin1", at + 24, at + 40);
  return { source, destination, protocol, ipBytes, fragment, payload };
}

function readTransport(packet: Packet, { bytes, end }: Frame, at: number, ipEnd: number): void {
  // What follows the IP packet in its frame is padding.
  const captured = Math.min(end, ipEnd) - at;
  if (isIcmp(packet.protocol) && captured >= 2) {
    packet.sourcePort = bytes.readUInt8(at);
    packet.destinationPort = bytes.readUInt8(at + 1);
  } else if (portProtocols.has(packet.protocol) && captured >= 4) {
    packet.sourcePort = bytes.readUInt16BE(at);
    packet.destinationPort = bytes.readUInt16BE(at + 2);
  }
  if (packet.protocol === protocols.tcp && captured >= 14) {
    const headerSize = (bytes.readUInt8(at + 12) >> 4) * 4;
    const hasData = at + headerSize < ipEnd;
    packet.tcp = { flags: bytes.readUInt8(at + 13), sequence: bytes.readUInt32BE(at + 4), hasData };
  }
}

/** Reads the IP packet that starts at `at`. Undefined if its header is cut short or can't be right. */
export function readPacket(
  frame: Frame,
  at: number,
  number: number,
  time: number,
): Packet | undefined {
  if (at + 20 > frame.end) return undefined;
  const version = frame.bytes.readUInt8(at) >> 4;
  if (version !== 4 && version !== 6) return undefined;
  const header = version === 4 ? readIpv4(frame, at) : readIpv6(frame, at);
  if (!header) return undefined;
  const { source, destination, protocol, ipBytes, fragment, payload } = header;
  const packet: Packet = {
    number,
    time,
    source,
    destination,
    protocol,
    ipBytes,
    sourcePort: null,
    destinationPort: null,
    tcp: null,
    fragment,
  };
  if (fragment?.isFirst !== false) readTransport(packet, frame, payload, at + ipBytes);
  return packet;
}
