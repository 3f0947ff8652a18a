import { burst, popular, spread } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Behaviour } from "./behaviour.js";

/** Video in large segments, or a call that sends as much as it gets. */
export const streaming: Behaviour = {
  name: "streaming",
  flows(random, host, site) {
    const wire = wireOf(random, host);
    if (random.chance(0.4)) {
      const seconds = spread(random, 120, 2400);
      const call = {
        at: random.between(host.start, host.end),
        to: popular(random, site.vendors),
        port: random.pick([3478, 8801, 19305]),
      };
      return [
        wire.udp({
          ...call,
          sent: seconds * spread(random, 2e4, 2e5),
          received: seconds * spread(random, 2e4, 2e5),
          turns: seconds * 50,
          seconds,
        }),
      ];
    }
    const to = popular(random, site.webServers);
    const fetch = random.chance(0.5) ? wire.udp : wire.tls;
    return burst(random, host, random.int(3, 20), 60).map((at) => {
      const received = random.logNormal(1.5e7, 0.7);
      return fetch({
        at,
        to,
        port: 443,
        sent: received / 150,
        received,
        seconds: random.between(20, 50),
      });
    });
  },
};
