import { every } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Behaviour } from "./behaviour.js";

/** Multicast announcements and questions (mDNS, SSDP, LLMNR), which draw no reply on the same flow. */
export const discovery: Behaviour = {
  name: "discovery",
  flows(random, host) {
    const wire = wireOf(random, host);
    const group = random.pick([
      { to: "224.0.0.251", port: 5353, fromPort: 5353 },
      { to: "239.255.255.250", port: 1900 },
      { to: "224.0.0.252", port: 5355 },
    ]);
    const [size, turns] = [random.int(40, 320), random.int(1, 4)];
    const times = every(random, host, random.pick([120, 300, 600, 900]), 0.05);
    return times.map((at) =>
      wire.udp({ ...group, at, sent: size * turns, received: 0, turns, seconds: turns - 1 }),
    );
  },
};
