import { unique } from "../../../../support/collections.js";
import { burst, byLoudness, repeat } from "../draws.js";
import { nearOrFar, usualContact } from "../host.js";
import type { Attack } from "./attack.js";
import { tcpProber } from "./probe.js";

const likelyPorts = [
  80, 443, 22, 21, 23, 25, 445, 3389, 110, 139, 143, 53, 135, 3306, 8080, 5900, 993, 5432, 8443,
  1433,
];

/** A search of one host, or a few, for open ports. */
export const verticalScan: Attack = {
  name: "vertical_scan",
  flows(random, host, loudness) {
    const probe = tcpProber(random, host);
    const known = usualContact(random, host, likelyPorts, 0.4);
    const targets = known
      ? [known.address]
      : repeat(random.pick([1, 1, 2, 3]), () => nearOrFar(random, host, 0.85));
    const times = burst(
      random,
      host,
      byLoudness(random, loudness, 14, 600),
      byLoudness(random, loudness, 25, 0.03),
    );
    const portCount = Math.ceil(times.length / targets.length);
    const ports = random.chance(0.3)
      ? repeat(portCount, (index) => index + 1)
      : random.shuffled(
          unique([...likelyPorts, ...repeat(portCount * 2, () => random.int(1, 10000))]).slice(
            0,
            portCount,
          ),
        );
    const shut = random.chance(0.4) ? "filtered" : "closed";
    return times.map((at, index) => {
      const port = ports[Math.floor(index / targets.length)] ?? random.int(10001, 65535);
      const open = likelyPorts.includes(port) && random.chance(0.2);
      return probe(
        { at, to: targets[index % targets.length] as string, port },
        open ? "open" : shut,
      );
    });
  },
};
