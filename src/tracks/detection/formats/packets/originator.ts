import { isIcmp, type Packet, protocols } from "./ip-packet.js";
import { isOpening, seen } from "./tcp-state.js";

/** The types of ICMP's requests, and in the same order those of their replies. */
const icmpTypes = { requests: [8, 10, 13, 15, 17], replies: [0, 9, 14, 16, 18] };
const icmpv6Types = { requests: [128, 130, 133, 135, 139], replies: [129, 131, 134, 136, 140] };

const udpServerPorts = new Set([
  53, 67, 88, 123, 137, 161, 162, 389, 443, 514, 547, 1812, 5060, 5353, 5355,
]);
/** Where Linux starts to pick a client's port. Windows and macOS start higher. */
const firstClientPort = 32_768;

function typesOf(protocol: number): typeof icmpTypes {
  return protocol === protocols.icmp ? icmpTypes : icmpv6Types;
}

/** For an ICMP request or reply, the type of the other. As the destination port, it gives both the same two ports. */
export function icmpCounterpart({ protocol, sourcePort: type }: Packet): number | undefined {
  if (!isIcmp(protocol) || type === null) return undefined;
  const { requests, replies } = typesOf(protocol);
  return replies[requests.indexOf(type)] ?? requests[replies.indexOf(type)];
}

/** Multicast and broadcast addresses start no connection. */
function isGroup(address: string): boolean {
  if (address.length === 16) return address.charCodeAt(0) === 0xff;
  return address.charCodeAt(0) >= 224 || address.charCodeAt(3) === 255;
}

/** Lower for a port that a server is more likely to listen on. */
function tcpPortRank(port: number): number {
  if (port < 1024) return 0;
  return port < firstClientPort ? 1 : 2;
}

/** Whether the first packet seen of a connection is the responder's, because the capture missed the start. */
export function isFromResponder({
  protocol,
  destination,
  sourcePort,
  destinationPort,
  tcp,
}: Packet): boolean {
  if (sourcePort === null || destinationPort === null || isGroup(destination)) return false;
  if (isIcmp(protocol)) return typesOf(protocol).replies.includes(sourcePort);
  if (protocol === protocols.udp)
    return udpServerPorts.has(sourcePort) && !udpServerPorts.has(destinationPort);
  if (tcp && isOpening(tcp.flags)) return false;
  const lead = tcpPortRank(destinationPort) - tcpPortRank(sourcePort);
  // A SYN-ACK from a client's port to a server's is a scan.
  return tcp && tcp.flags & seen.syn ? lead >= 0 : lead > 0;
}
