import { burst, popular, spread } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Behaviour } from "./behaviour.js";

/** A check for updates, then the downloads. */
export const updates: Behaviour = {
  name: "updates",
  flows(random, host, site) {
    const wire = wireOf(random, host);
    const to = popular(random, site.webServers);
    const port = random.pick([80, 443]);
    return burst(random, host, spread(random, 1, 14), 6, 1).flatMap((at, index) => {
      const download = {
        at: at + 0.1,
        to,
        port,
        sent: random.int(200, 900),
        received: index === 0 ? random.int(300, 4e4) : spread(random, 5e4, 2e8),
      };
      return index === 0 ? [wire.lookup(at), wire.session(download)] : [wire.session(download)];
    });
  },
};
