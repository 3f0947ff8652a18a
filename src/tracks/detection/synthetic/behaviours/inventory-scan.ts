import { burst } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Behaviour } from "./behaviour.js";

/** The network's own asset scanner: it keeps to known hosts, pings each, then asks its management ports. */
export const inventoryScan: Behaviour = {
  name: "inventory_scan",
  flows(random, host) {
    const wire = wireOf(random, host);
    const ports = random
      .shuffled([22, 23, 80, 135, 443, 445, 3389, 5985, 8080])
      .slice(0, random.int(2, 5));
    return burst(random, host, host.neighbours.length, random.between(2, 30), 0.1).flatMap(
      (at, index) => {
        const to = host.neighbours[index] as string;
        if (random.chance(0.15)) return [wire.ping({ at, to, answered: false })];
        const probes = ports.map((port, step) => {
          const call = { at: at + 0.1 * (step + 1), to, port };
          if (random.chance(0.55)) return wire.refused(call);
          return wire.session({
            ...call,
            sent: random.int(200, 2500),
            received: random.logNormal(5e3, 1),
            turns: 5,
            seconds: random.logNormal(0.5, 0.6),
          });
        });
        return [wire.ping({ at, to }), ...probes];
      },
    );
  },
};
