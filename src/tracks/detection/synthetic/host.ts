import type { Random } from "../../../support/random.js";
import type { FlowFields } from "../flow.js";

/** Epoch seconds. */
export interface TimeWindow {
  start: number;
  end: number;
}

/** A TCP service. */
export interface Contact {
  address: string;
  port: number;
}

/** All that traffic needs to know about its source, be that a synthetic host or a real one. */
export interface HostContext extends TimeWindow {
  address: string;
  resolver: string;
  /** Other live hosts of its network. May be empty. */
  neighbours: readonly string[];
  /** Services that it uses anyway, among which an attack can hide. May be empty. */
  contacts: readonly Contact[];
  /** IP and TCP headers together: 52 with TCP timestamps (Linux, macOS), 40 without (Windows). */
  tcpHeaderBytes: number;
  /** The port on which implants call home. Left out, they choose one, which may be an odd one. */
  controllerPort?: number;
  sourcePort(random: Random, at: number): number;
  /** An address on the other side of the network's edge. */
  remoteAddress(random: Random): string;
}

/** The TCP services that answered these flows, each as often as it was used. */
export function contactsOf(flows: readonly FlowFields[]): Contact[] {
  return flows.flatMap(({ protocol, dst_ip: address, dst_port: port, pkts_in }) =>
    protocol === "TCP" && port !== null && (pkts_in ?? 0) > 1 ? [{ address, port }] : [],
  );
}

/** With the given probability, one of the host's usual services on these ports, if it has any. */
export function usualContact(
  random: Random,
  host: HostContext,
  ports: number[],
  chance: number,
): Contact | undefined {
  const matching = host.contacts.filter(({ port }) => ports.includes(port));
  return matching.length > 0 && random.chance(chance) ? random.pick(matching) : undefined;
}

/** The same, for a service beyond the network's edge: a cloud that an attacker can rent too. */
export function usualCloud(random: Random, host: HostContext, chance: number): Contact | undefined {
  const contacts = host.contacts.filter(({ address }) => !host.neighbours.includes(address));
  return usualContact(random, { ...host, contacts }, [80, 443, 8443], chance);
}

/** A neighbour with the given probability, if there is one, and else a remote address. */
export function nearOrFar(random: Random, host: HostContext, chanceNear: number): string {
  return host.neighbours.length > 0 && random.chance(chanceNear)
    ? random.pick(host.neighbours)
    : host.remoteAddress(random);
}
