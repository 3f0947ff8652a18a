import { Connection, type PacketFlow } from "./connection.js";
import type { Packet } from "./ip-packet.js";
import { icmpCounterpart } from "./originator.js";

/** They take about 40 MiB, and the heap grows to several times that between collections. */
export const mostOpenConnections = 80_000;
const firstSweep = 4096;

/** The same for both directions. */
function keyOf({ protocol, source, sourcePort, destination, destinationPort }: Packet): string {
  const from = sourcePort ?? 0;
  const to = destinationPort ?? 0;
  const kind = sourcePort === null ? protocol + 256 : protocol;
  const isAscending = source === destination ? from <= to : source < destination;
  return isAscending
    ? String.fromCharCode(kind, from, to) + source + destination
    : String.fromCharCode(kind, to, from) + destination + source;
}

/** Adds packets up to two-way flows, and holds no more than `limit` of them open. */
export class ConnectionTable {
  /** How many connections were ended before their time, to stay within the limit. */
  endedEarly = 0;
  private readonly open = new Map<string, Connection>();
  private nextSweep: number;

  constructor(
    private readonly onFlow: (flow: PacketFlow) => void,
    private readonly limit = mostOpenConnections,
  ) {
    this.nextSweep = Math.min(firstSweep, limit);
  }

  add(packet: Packet): void {
    packet.destinationPort = icmpCounterpart(packet) ?? packet.destinationPort;
    const key = keyOf(packet);
    let connection = this.open.get(key);
    if (connection && (connection.isOverAt(packet.time) || connection.isReplacedBy(packet))) {
      this.close(key, connection);
      connection = undefined;
    }
    if (!connection) {
      if (this.open.size >= this.nextSweep) this.sweep(packet.time);
      connection = new Connection(packet);
      this.open.set(key, connection);
    }
    connection.add(packet);
  }

  end(): void {
    for (const [key, connection] of this.open) this.close(key, connection);
  }

  private close(key: string, connection: Connection): void {
    this.open.delete(key);
    this.onFlow(connection.toFlow());
  }

  /** Each sweep leaves room for many new connections, so that sweeps are rare. */
  private sweep(now: number): void {
    for (const [key, connection] of this.open) {
      if (connection.isOverAt(now)) this.close(key, connection);
    }
    // A scan or a flood must not push out the conversations around it.
    this.closeOldest((connection) => !connection.isTwoWay);
    this.closeOldest(() => true);
    this.nextSweep = Math.min(Math.max(2 * this.open.size, firstSweep), this.limit);
  }

  private closeOldest(isChosen: (connection: Connection) => boolean): void {
    for (const [key, connection] of this.open) {
      if (this.open.size <= this.limit * 0.8) return;
      if (!isChosen(connection)) continue;
      this.close(key, connection);
      this.endedEarly += 1;
    }
  }
}
