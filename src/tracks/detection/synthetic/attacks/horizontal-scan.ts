import { subnetAround } from "../addresses.js";
import { burst, byLoudness, repeat } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Attack } from "./attack.js";
import { tcpProber } from "./probe.js";

const tcpPorts = [
  21, 22, 23, 25, 80, 80, 80, 135, 443, 443, 443, 445, 1433, 2323, 3306, 3389, 5432, 5555, 5900,
  6379, 7547, 8080,
];
const udpPorts = [53, 123, 137, 161, 1900, 5060];

/** A search of many hosts for one or two services, next door or across the edge. */
export const horizontalScan: Attack = {
  name: "horizontal_scan",
  flows(random, host, loudness) {
    const wire = wireOf(random, host);
    const probe = tcpProber(random, host);
    const protocol = random.pick(["TCP", "TCP", "TCP", "TCP", "TCP", "UDP", "ICMP"]);
    const ports = repeat(random.pick([1, 1, 2]), () =>
      random.pick(protocol === "UDP" ? udpPorts : tcpPorts),
    );
    const block = random.chance(0.55)
      ? subnetAround(random.pick([...host.neighbours, host.remoteAddress(random)]))
      : [];
    const others = block.filter((address) => address !== host.address);
    const sweep = random.chance(0.5) ? others : random.shuffled(others);
    const count = Math.min(
      byLoudness(random, loudness, 25, 900),
      sweep.length || Number.POSITIVE_INFINITY,
    );
    const liveShare = random.between(0.01, 0.25);
    const sent = random.int(20, 110);
    return burst(
      random,
      host,
      count,
      byLoudness(random, loudness, 20, 0.4),
      random.between(0.05, 1),
    ).map((at, index) => {
      const to = sweep[index] ?? host.remoteAddress(random);
      const live = host.neighbours.includes(to) || random.chance(liveShare);
      const open = live && random.chance(0.3);
      const call = { at, to, port: random.pick(ports) };
      if (protocol === "ICMP") return wire.ping({ at, to, answered: live });
      if (protocol === "UDP")
        return wire.udp({ ...call, sent, received: open ? random.int(48, 460) : 0 });
      return probe(call, open ? "open" : live ? "closed" : "filtered");
    });
  },
};
