import { burst, spread } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Behaviour } from "./behaviour.js";

/** Someone outside reads the network's web site, or a crawler works through it. */
export const visit: Behaviour = {
  name: "visit",
  flows(random, host, site) {
    const wire = wireOf(random, host);
    const crawls = random.chance(0.12);
    const port = random.chance(0.15) ? 80 : 443;
    return burst(
      random,
      host,
      crawls ? spread(random, 20, 120) : spread(random, 1, 14),
      spread(random, 1, 20),
      crawls ? 0.3 : 1.3,
    ).map((at) =>
      wire.session({
        at,
        to: site.servers.web,
        port,
        sent: random.logNormal(900, 0.6),
        received: random.logNormal(3e4, 1.5),
        turns: random.int(1, 5),
        seconds: random.logNormal(4, 1.2),
      }),
    );
  },
};
