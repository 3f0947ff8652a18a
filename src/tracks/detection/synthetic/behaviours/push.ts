import { popular, spread, timesFrom } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Behaviour } from "./behaviour.js";

/** Notifications and chat: one long, quiet connection on an odd port, made again whenever it drops. */
export const push: Behaviour = {
  name: "push",
  flows(random, host, site) {
    const wire = wireOf(random, host);
    const to = popular(random, site.vendors);
    const port = random.pick([443, 1883, 4070, 5222, 5223, 5228, 5938, 6667, 6697, 8883]);
    const lifetime = spread(random, 300, 2400);
    const times = timesFrom(host.start + random.between(0, 200), host, () =>
      random.logNormal(lifetime, 0.6),
    );
    return times.map((at, index) => {
      const seconds = Math.max(1, (times[index + 1] ?? host.end) - at - random.between(2, 20));
      const turns = Math.ceil(seconds / 45);
      return wire.session({
        at,
        to,
        port,
        sent: turns * random.int(30, 90),
        received: turns * random.logNormal(140, 0.8),
        turns,
        seconds,
      });
    });
  },
};
