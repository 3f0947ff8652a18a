import ipaddr from "ipaddr.js";
import { groupBy } from "../../support/collections.js";
import { sum } from "../../support/numbers.js";

export interface Conversation {
  capture_id: string;
  src_ip: string;
  dst_ip: string;
  flows: number;
}

const localRanges = [
  "private",
  "uniqueLocal",
  "linkLocal",
  "loopback",
  "carrierGradeNat",
  "unspecified",
];
const groupRanges = ["multicast", "broadcast"];

/** The first bytes of an address: by default a /24, or a /64 of IPv6. What is no address stands for itself. */
export function subnetOf(address: string, [ofV4, ofV6] = [3, 8]): string {
  if (!ipaddr.isValid(address)) return address;
  const bytes = ipaddr.process(address).toByteArray();
  return bytes.slice(0, bytes.length === 4 ? ofV4 : ofV6).join(".");
}

/** `local`, `group`, or the /16 (IPv6: /48) of a public address. */
function zoneOf(address: string): string {
  const range = ipaddr.isValid(address) ? ipaddr.process(address).range() : "";
  if (localRanges.includes(range)) return "local";
  return groupRanges.includes(range) ? "group" : subnetOf(address, [2, 6]);
}

export type Side = "inside" | "outside" | "multicast";

export function directionFinder(
  conversations: readonly Conversation[],
): (conversation: Conversation) => string {
  const sideOf = sideFinder(conversations);
  return ({ capture_id, src_ip, dst_ip }) =>
    `${sideOf(capture_id, src_ip)} to ${sideOf(capture_id, dst_ip)}`;
}

/**
 * Tells inside from outside without labels. Private addresses are inside, and so is the public network that is at one
 * end of most of a capture's flows: a campus has public addresses of its own.
 */
export function sideFinder(
  conversations: readonly Conversation[],
): (capture: string, address: string) => Side {
  const zones = new Map<string, string>();
  function zone(address: string): string {
    const found = zones.get(address) ?? zoneOf(address);
    zones.set(address, found);
    return found;
  }
  const homes = new Map<string, string>();
  for (const [capture, own] of groupBy(conversations, ({ capture_id }) => capture_id)) {
    const flowsAt = new Map([["local", 0]]);
    for (const { src_ip, dst_ip, flows } of own) {
      for (const end of new Set([zone(src_ip), zone(dst_ip)]))
        flowsAt.set(end, (flowsAt.get(end) ?? 0) + flows);
    }
    const half = sum(own.map(({ flows }) => flows)) / 2;
    const [busiest] = [...flowsAt]
      .filter(([, flows]) => flows >= half)
      .sort(([, a], [, b]) => b - a);
    // The target of a flood is in most flows too, so a private network keeps its claim.
    if (busiest && (flowsAt.get("local") ?? 0) < half) homes.set(capture, busiest[0]);
  }
  return (capture, address) => {
    const end = zone(address);
    return end === "group"
      ? "multicast"
      : end === "local" || end === homes.get(capture)
        ? "inside"
        : "outside";
  };
}
