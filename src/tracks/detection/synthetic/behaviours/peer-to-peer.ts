import { burst, repeat, spread } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Behaviour } from "./behaviour.js";

/** File sharing: many peers on high ports, many of them offline. It looks like a scan. */
export const peerToPeer: Behaviour = {
  name: "peer_to_peer",
  flows(random, host) {
    const wire = wireOf(random, host);
    const peers = repeat(spread(random, 20, 120), () => ({
      to: host.remoteAddress(random),
      port: random.chance(0.25) ? 6881 : random.int(1025, 65000),
    }));
    const fromPort = host.sourcePort(random, host.start);
    return burst(random, host, peers.length * 1.5, spread(random, 2, 15), 1.1).map((at) => {
      const call = { ...random.pick(peers), at };
      const gone = random.chance(0.4);
      if (random.chance(0.6))
        return wire.udp({
          ...call,
          fromPort,
          sent: random.int(65, 110),
          received: gone ? 0 : random.int(70, 320),
        });
      if (gone) return wire.unanswered({ ...call, tries: 3 });
      return wire.tcp({
        ...call,
        sent: random.logNormal(3e4, 2.2),
        received: random.logNormal(2e5, 2.2),
        seconds: random.logNormal(60, 1),
      });
    });
  },
};
