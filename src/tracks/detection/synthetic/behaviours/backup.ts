import { burst, spread } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Behaviour } from "./behaviour.js";

/** Large uploads of uneven size, to the network's file server or its storage provider. */
export const backup: Behaviour = {
  name: "backup",
  flows(random, host, site) {
    const wire = wireOf(random, host);
    const local = random.chance(0.4);
    const to = local ? site.servers.files : site.storage;
    const port = random.pick(local ? [22, 445, 873] : [443, 443, 22]);
    const typicalBytes = spread(random, 1e6, 1e8);
    return burst(random, host, spread(random, 1, 25), 15 + typicalBytes / 2e6, 0.7).map((at) => {
      const sent = random.logNormal(typicalBytes, 1);
      return wire.session({
        at,
        to,
        port,
        sent,
        received: 900 + sent / 2000,
        seconds: random.logNormal(2, 0.8),
      });
    });
  },
};
