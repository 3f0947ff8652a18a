import type { PacketFlow } from "./connection.js";
import { ConnectionTable } from "./connection-table.js";
import { FragmentPorts } from "./fragments.js";
import { DamagedRecordError, type Frame } from "./frame.js";
import { FrameSplitter } from "./frame-splitter.js";
import { hasPorts, type Packet, protocols, readPacket } from "./ip-packet.js";
import { findIpHeader } from "./link-layer.js";

/** What became of a capture's packets. */
export interface CaptureAccount {
  /** All in the file: those in flows, and the next four counts. */
  packets: number;
  notIp: number;
  unreadable: number;
  timeless: number;
  /** Packets by their link type, where it is one that we don't read. */
  otherLinks: Map<number, number>;
  /** In flows, but with their ports cut off or in a fragment that is missing. */
  portless: number;
  /** In flows as the tunnel that carries them. */
  tunnelled: number;
  /** Connections that were ended early to bound memory. */
  endedEarly: number;
  /** Why reading stopped before the file's end, and at which byte. */
  stop?: { kind: "cut"; offset: number } | { kind: "damaged"; offset: number; why: string };
}

/** IP in IP, IPv6 in IP and GRE, then the ports of VXLAN and Geneve. */
const tunnelProtocols = new Set([4, 41, 47]);
const tunnelPorts = new Set<number | null>([4789, 6081]);
const latestTime = Date.UTC(2200, 0) * 1000;

function isTunnel({ protocol, destinationPort }: Packet): boolean {
  return (
    tunnelProtocols.has(protocol) ||
    (protocol === protocols.udp && tunnelPorts.has(destinationPort))
  );
}

/** The frame's IP packet. A frame with none is counted by its cause. */
function packetIn(frame: Frame, account: CaptureAccount): Packet | undefined {
  const { linkType, time } = frame;
  account.packets += 1;
  const start = findIpHeader(frame);
  if (start === undefined)
    account.otherLinks.set(linkType, (account.otherLinks.get(linkType) ?? 0) + 1);
  else if (start === "not IP") account.notIp += 1;
  else if (time === null || time < 0 || time > latestTime) account.timeless += 1;
  else {
    const packet =
      start === "unreadable" ? undefined : readPacket(frame, start, account.packets, time);
    if (packet) return packet;
    account.unreadable += 1;
  }
  return undefined;
}

export function emptyAccount(): CaptureAccount {
  const unread = { notIp: 0, unreadable: 0, timeless: 0, otherLinks: new Map() };
  return { packets: 0, ...unread, portless: 0, tunnelled: 0, endedEarly: 0 };
}

/** Reads a pcap or pcapng file into flows, which come in batches as connections end. It fills in `account`. */
export async function* readCapture(
  chunks: AsyncIterable<Uint8Array>,
  account: CaptureAccount,
): AsyncGenerator<PacketFlow[]> {
  const ended: PacketFlow[] = [];
  const splitter = new FrameSplitter();
  const table = new ConnectionTable((flow) => ended.push(flow));
  const fragments = new FragmentPorts((packet) => {
    if (packet.sourcePort === null && hasPorts(packet.protocol)) account.portless += 1;
    if (isTunnel(packet)) account.tunnelled += 1;
    table.add(packet);
  });
  function addFrame(frame: Frame): void {
    const packet = packetIn(frame, account);
    if (packet) fragments.add(packet);
  }

  try {
    for await (const chunk of chunks) {
      splitter.push(chunk, addFrame);
      if (ended.length > 0) yield ended.splice(0);
    }
    if (splitter.isInsideRecord) account.stop = { kind: "cut", offset: splitter.offset };
  } catch (error) {
    if (!(error instanceof DamagedRecordError)) throw error;
    account.stop = { kind: "damaged", offset: splitter.offset, why: error.message };
  }
  fragments.end();
  table.end();
  account.endedEarly = table.endedEarly;
  yield ended;
}
