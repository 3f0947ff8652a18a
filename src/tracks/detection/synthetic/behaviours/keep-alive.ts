import { every, popular } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Behaviour } from "./behaviour.js";

/** Small datagrams that hold a path open through NAT: STUN, a VPN, a phone, a camera's relay. */
export const keepAlive: Behaviour = {
  name: "keep_alive",
  flows(random, host, site) {
    const wire = wireOf(random, host);
    const to = popular(random, site.vendors);
    const port = random.pick([443, 3478, 4500, 5060, 10001, 32100, 51820]);
    const fromPort = host.sourcePort(random, host.start);
    const sent = random.int(4, 140);
    const received = random.chance(0.25) ? 0 : random.int(20, 140);
    return every(random, host, random.pick([90, 120, 180, 300]), 0.01).map((at) =>
      wire.udp({ at, to, port, fromPort, sent, received }),
    );
  },
};
