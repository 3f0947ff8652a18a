import type { Random } from "../../../support/random.js";
import { publicAddress } from "./addresses.js";
import { partOf } from "./draws.js";
import type { HostContext, TimeWindow } from "./host.js";
import type { Role } from "./roles.js";
import type { Site } from "./site.js";

/** A synthetic host that has done nothing yet, and so has no contacts. */
export function createHost(
  random: Random,
  role: Role,
  address: string,
  site: Site,
  capture: TimeWindow,
): HostContext {
  const windows = random.chance(role.windows);
  return {
    ...(role.roams && random.chance(0.5)
      ? partOf(random, capture, random.between(0.5, 1))
      : capture),
    address,
    resolver: site.resolver,
    neighbours: role.outside ? [] : site.liveAddresses.filter((other) => other !== address),
    contacts: [],
    tcpHeaderBytes: windows ? 40 : 52,
    sourcePort: windows ? countingPorts(random, capture.start) : (draw) => draw.int(32768, 60999),
    remoteAddress: role.outside ? (draw) => draw.pick(site.liveAddresses) : publicAddress,
  };
}

/** Windows counts upwards through its dynamic range. */
function countingPorts(random: Random, since: number): HostContext["sourcePort"] {
  const [first, perSecond] = [random.int(0, 16383), random.between(0.5, 3)];
  return (draw, at) =>
    49152 + ((first + Math.floor((at - since) * perSecond) + draw.int(0, 400)) % 16384);
}
