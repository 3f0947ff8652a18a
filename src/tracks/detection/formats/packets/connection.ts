import { addressText, type Packet, protocols } from "./ip-packet.js";
import { isFromResponder } from "./originator.js";
import { isClosed, isOpening, seen, tcpState } from "./tcp-state.js";

/** A connection's packets, added up. `_out` is from the originator, and bytes are those of the IP packets. */
export interface PacketFlow {
  /** The number of its first packet in the file. */
  packet: number;
  start_us: number;
  duration_us: number;
  src_ip: string;
  dst_ip: string;
  src_port: number | null;
  dst_port: number | null;
  protocol: number;
  bytes_out: number;
  bytes_in: number;
  pkts_out: number;
  pkts_in: number;
  /** Zeek's `conn_state`, or null for TCP whose flags weren't captured. */
  state: string | null;
}

/** Zeek's defaults, in microseconds. */
const timeouts = {
  attempt: 5e6,
  closed: 5e6,
  dns: 10e6,
  tcp: 300e6,
  interactive: 3600e6,
  other: 60e6,
};
/** FTP, SSH, Telnet and rlogin wait for people. */
const interactivePorts = new Set<number | null>([21, 22, 23, 513]);

interface Side {
  address: string;
  port: number | null;
  packets: number;
  bytes: number;
  /** The bits of `seen` for all that it sent. */
  sent: number;
  /** The sequence number of its SYN. */
  firstSequence: number | null;
}

function newSide(address: string, port: number | null): Side {
  return { address, port, packets: 0, bytes: 0, sent: 0, firstSequence: null };
}

export class Connection {
  private originator: Side;
  private responder: Side;
  private readonly protocol: number;
  private readonly firstPacket: number;
  private start: number;
  private last: number;
  private hasFlags = false;

  constructor(packet: Packet) {
    this.originator = newSide(packet.source, packet.sourcePort);
    this.responder = newSide(packet.destination, packet.destinationPort);
    if (isFromResponder(packet)) this.swapSides();
    this.protocol = packet.protocol;
    this.firstPacket = packet.number;
    this.start = packet.time;
    this.last = packet.time;
  }

  get isTwoWay(): boolean {
    return this.originator.packets > 0 && this.responder.packets > 0;
  }

  add(packet: Packet): void {
    const side = this.senderOf(packet);
    side.packets += 1;
    side.bytes += packet.ipBytes;
    this.start = Math.min(this.start, packet.time);
    this.last = Math.max(this.last, packet.time);
    if (!packet.tcp) return;
    const { flags, sequence, hasData } = packet.tcp;
    this.hasFlags = true;
    // A tap with a queue for each direction can put the SYN-ACK first.
    if (
      isOpening(flags) &&
      side === this.responder &&
      side.packets === 1 &&
      this.originator.sent & seen.ack
    ) {
      this.swapSides();
    }
    if (flags & seen.syn) side.firstSequence ??= sequence;
    side.sent |= flags | (hasData && !(flags & seen.rst) ? seen.data : 0);
  }

  /** Whether it has timed out at this time. Times can run backwards where captures were joined. */
  isOverAt(time: number): boolean {
    const isAttempt = isOpening(this.originator.sent) && this.responder.packets === 0;
    if (isAttempt) return Math.abs(time - this.start) > timeouts.attempt;
    const timeout = this.idleTimeout();
    return time > this.last + timeout || time < this.start - timeout;
  }

  /** Whether this packet opens a new connection between the same ports. */
  isReplacedBy(packet: Packet): boolean {
    if (!packet.tcp || !isOpening(packet.tcp.flags)) return false;
    const { originator, responder } = this;
    const side = this.senderOf(packet);
    // The same SYN after a refusal is a new attempt. Otherwise it is a copy.
    if (side.firstSequence === packet.tcp.sequence)
      return isClosed(originator.sent, responder.sent);
    const other = side === originator ? responder : originator;
    const completesHandshake = side.packets === 0 && other.firstSequence !== null;
    return !completesHandshake;
  }

  toFlow(): PacketFlow {
    const { originator, responder } = this;
    return {
      packet: this.firstPacket,
      start_us: this.start,
      duration_us: this.last - this.start,
      src_ip: addressText(originator.address),
      dst_ip: addressText(responder.address),
      src_port: originator.port,
      dst_port: responder.port,
      protocol: this.protocol,
      bytes_out: originator.bytes,
      bytes_in: responder.bytes,
      pkts_out: originator.packets,
      pkts_in: responder.packets,
      state: this.state(),
    };
  }

  private senderOf({ source, sourcePort }: Packet): Side {
    const { originator, responder } = this;
    return source === originator.address && sourcePort === originator.port ? originator : responder;
  }

  private swapSides(): void {
    [this.originator, this.responder] = [this.responder, this.originator];
  }

  private idleTimeout(): number {
    const { originator, responder, protocol } = this;
    if (protocol === protocols.udp && responder.port === 53) return timeouts.dns;
    if (protocol !== protocols.tcp) return timeouts.other;
    if (isClosed(originator.sent, responder.sent)) return timeouts.closed;
    return interactivePorts.has(responder.port) ? timeouts.interactive : timeouts.tcp;
  }

  private state(): string | null {
    const { originator, responder, protocol } = this;
    if (protocol === protocols.tcp)
      return this.hasFlags ? tcpState(originator.sent, responder.sent) : null;
    if (protocol !== protocols.udp) return "OTH";
    if (this.isTwoWay) return "SF";
    return originator.packets > 0 ? "S0" : "SHR";
  }
}
