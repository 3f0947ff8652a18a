import type { Packet } from "./ip-packet.js";

/** As long as Linux waits for the rest of an IPv6 packet. Ids are used again after that. */
const lifetime = 60e6;
/** How many fragments are remembered at least. Twice as many are at most. */
const remembered = 20_000;

interface Datagram {
  time: number;
  first: Packet | undefined;
  /** Fragments that came before the first. */
  waiting: Packet[];
}

/** Gives each fragment the ports that only the first fragment of its datagram shows. */
export class FragmentPorts {
  private recent = new Map<string, Datagram>();
  private older = new Map<string, Datagram>();
  private recentCount = 0;

  constructor(private readonly onPacket: (packet: Packet) => void) {}

  add(packet: Packet): void {
    if (packet.fragment === null) {
      this.onPacket(packet);
      return;
    }
    if (++this.recentCount > remembered) this.forgetOlder();
    const datagram = this.datagramOf(packet, packet.fragment.id);
    if (packet.fragment.isFirst) {
      datagram.first = packet;
      this.onPacket(packet);
    } else {
      datagram.waiting.push(packet);
    }
    if (datagram.first) this.release(datagram);
  }

  /** Passes on, with no ports, the fragments whose first never came. */
  end(): void {
    for (const datagram of [...this.older.values(), ...this.recent.values()])
      this.release(datagram);
  }

  private datagramOf({ source, destination, protocol, time }: Packet, id: number): Datagram {
    const key = `${id} ${protocol} ${source}${destination}`;
    const known = this.recent.get(key) ?? this.older.get(key);
    if (known && Math.abs(time - known.time) <= lifetime) return known;
    if (known) this.release(known);
    const datagram = { time, first: undefined, waiting: [] };
    this.recent.set(key, datagram);
    return datagram;
  }

  private release({ first, waiting }: Datagram): void {
    for (const packet of waiting.splice(0)) {
      packet.sourcePort = first?.sourcePort ?? null;
      packet.destinationPort = first?.destinationPort ?? null;
      this.onPacket(packet);
    }
  }

  private forgetOlder(): void {
    for (const datagram of this.older.values()) this.release(datagram);
    this.older = this.recent;
    this.recent = new Map();
    this.recentCount = 0;
  }
}
