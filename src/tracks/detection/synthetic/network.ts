import { Random } from "../../../support/random.js";
import type { FlowFields } from "../flow.js";
import { publicAddress } from "./addresses.js";
import { attacks } from "./attacks/registry.js";
import { behaviours } from "./behaviours/registry.js";
import { createHost } from "./create-host.js";
import { partOf } from "./draws.js";
import { contactsOf, type HostContext, type TimeWindow } from "./host.js";
import { networkKinds } from "./network-kinds.js";
import type { Role } from "./roles.js";
import { createSite, type Site } from "./site.js";

export interface SyntheticFlow extends FlowFields {
  /** The attack's name, or null if the flow is benign. */
  family: string | null;
}

export interface NetworkOptions {
  seed: number | string;
  /** `office`, `home`, `rack` or `campus`. By default the seed chooses. */
  kind?: string;
  /** How many flows to make. Larger networks have more hosts and are watched for longer. */
  flows?: number;
  /** The share of hosts that attack, from 0 for a clean network. */
  infectedShare?: number;
}

const firstMonday = Date.UTC(2025, 2, 3) / 1000;
export const attacksFromOutside = ["horizontal_scan", "vertical_scan", "brute_force", "flood"];
/** An infected host seldom does one thing only: it also calls home, or sends data out. */
const secondAttacks = [
  "beacon",
  "beacon",
  "domain_search",
  "dns_tunnel",
  "exfiltration",
  "looting",
];

/** One network's labelled flows, in time order. The same options give the same flows. */
export function synthesiseNetwork({
  seed,
  kind,
  flows: wanted = 4000,
  infectedShare = 0.3,
}: NetworkOptions): SyntheticFlow[] {
  const random = new Random("network", seed);
  const { hostRoles } = networkKinds.get(kind ?? random.fork("kind").pick(networkKinds.names()));
  const site = createSite(random.fork("site"));
  const capture = captureWindow(random.fork("window"), wanted);
  const nextRole = shuffledCycle(random.fork("roles"), hostRoles);
  const nextInsideAttack = shuffledCycle(random.fork("inside"), attacks.names());
  const nextOutsideAttack = shuffledCycle(random.fork("outside"), attacksFromOutside);
  const flows: SyntheticFlow[] = [];
  let insiders = 0;
  // Infections are evenly spaced, so that a small network has its share too.
  let infectionsDue = infectedShare > 0 ? random.between(0.5, 1) : 0;
  for (let index = 0; flows.length < wanted; index++) {
    const own = random.fork("host", index);
    const role = nextRole();
    const address = role.outside
      ? publicAddress(own)
      : (site.hostAddresses[insiders++ % site.hostAddresses.length] as string);
    const host = createHost(own, role, address, site, capture);
    let traffic = benignFlows(own, host, role, site);
    infectionsDue += infectedShare * role.risk;
    if (role.risk > 0 && infectionsDue >= 1) {
      infectionsDue -= 1;
      const families = role.outside ? [nextOutsideAttack()] : [nextInsideAttack()];
      if (!role.outside && own.chance(role.roams ? 0.4 : 0.9))
        families.push(own.pick(secondAttacks));
      if (role.outside && own.chance(0.4)) traffic = [];
      const victim = { ...host, contacts: contactsOf(traffic) };
      traffic = traffic.concat(families.flatMap((family) => attackFlows(own, victim, family)));
    }
    // The last host's traffic is cut short, which makes the count exact.
    for (const flow of traffic.sort(byTime).slice(0, wanted - flows.length)) flows.push(flow);
  }
  return flows.sort(byTime);
}

function benignFlows(random: Random, host: HostContext, role: Role, site: Site): SyntheticFlow[] {
  return Object.entries(role.behaviours)
    .flatMap(([name, chance]) =>
      random.chance(chance) ? behaviours.get(name).flows(random, host, site) : [],
    )
    .filter((flow) => flow.ts_start < host.end)
    .map((flow) => Object.assign(flow, { family: null }));
}

function attackFlows(random: Random, host: HostContext, family: string): SyntheticFlow[] {
  const during = partOf(random, host, random.between(0.15, 0.6));
  // Quiet attacks are the commoner, and loud ones would otherwise supply nearly all malicious flows.
  const loudness = random.next() * Math.sqrt(random.next());
  const flows = attacks.get(family).flows(random, { ...host, ...during }, loudness);
  return flows.map((flow) => Object.assign(flow, { family }));
}

/** An hour of a working day for 4,000 flows, and longer for more. */
function captureWindow(random: Random, flows: number): TimeWindow {
  const start = firstMonday + random.int(0, 4) * 86400 + random.int(8 * 60, 11 * 60) * 60;
  return { start, end: start + Math.max(1, Math.sqrt(flows / 4000)) * 3600 };
}

/** Gives every item once, in random order, before any comes again. */
function shuffledCycle<Item>(random: Random, items: readonly Item[]): () => Item {
  let left: Item[] = [];
  return () => {
    if (left.length === 0) left = random.shuffled(items);
    return left.pop() as Item;
  };
}

function byTime(a: FlowFields, b: FlowFields): number {
  return a.ts_start - b.ts_start;
}
