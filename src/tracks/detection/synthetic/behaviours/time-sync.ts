import { every } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Behaviour } from "./behaviour.js";

/** NTP, on a strict timer, to one server or several. */
export const timeSync: Behaviour = {
  name: "time_sync",
  flows(random, host, site) {
    const wire = wireOf(random, host);
    const servers = random.shuffled(site.timeServers).slice(0, random.pick([1, 1, 1, 2, 4]));
    const period = servers.length > 1 ? 1024 : random.pick([256, 512, 1024, 2048]);
    const fromPort = random.chance(0.4) ? 123 : undefined;
    return servers.flatMap((to) =>
      every(random, host, period).map((at) =>
        wire.udp({ at, to, port: 123, fromPort, sent: 48, received: random.chance(0.03) ? 0 : 48 }),
      ),
    );
  },
};
