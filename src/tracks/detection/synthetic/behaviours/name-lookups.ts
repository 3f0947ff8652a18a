import { nowAndThen, spread } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Behaviour } from "./behaviour.js";

/** Background lookups, in pairs (A and AAAA). A few hosts also ask a reputation service, in long hashed names. */
export const nameLookups: Behaviour = {
  name: "name_lookups",
  flows(random, host) {
    const wire = wireOf(random, host);
    const longChance = random.chance(0.15) ? 0.3 : 0;
    return nowAndThen(random, host, spread(random, 5, 24)).flatMap((at) => {
      if (random.chance(longChance)) {
        const sent = random.int(80, 130);
        return [
          wire.udp({
            at,
            to: host.resolver,
            port: 53,
            sent,
            received: sent + 16,
            seconds: random.logNormal(0.05, 0.4),
          }),
        ];
      }
      return random.chance(0.4)
        ? [wire.lookup(at), wire.lookup(at + random.between(0.0001, 0.001))]
        : [wire.lookup(at)];
    });
  },
};
