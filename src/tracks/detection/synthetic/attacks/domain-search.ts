import { byLoudness, partOf, timesFrom } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Attack } from "./attack.js";

/** An implant hunts for its controller among generated names: rounds of lookups of one length, none of which exists. */
export const domainSearch: Attack = {
  name: "domain_search",
  flows(random, host, loudness) {
    const wire = wireOf(random, host);
    const to = random.chance(0.85) ? host.resolver : host.remoteAddress(random);
    const [shortest, lengths] = [random.int(28, 52), random.pick([1, 3, 8])];
    const namesEach = Math.ceil(byLoudness(random, loudness, 5, 70));
    const [pause, sleep] = [random.logNormal(0.6, 1), byLoudness(random, loudness, 900, 250)];
    const first = partOf(random, host, 0.7).start;
    const gap = (index: number): number =>
      random.logNormal((index + 1) % namesEach === 0 ? sleep : pause, 0.1);
    return timesFrom(first, host, gap).map((at) => {
      const sent = shortest + random.int(0, lengths - 1);
      // A denial carries the zone's SOA record.
      return wire.udp({
        at,
        to,
        port: 53,
        sent,
        received: sent + random.pick([63, 73, 75]),
        seconds: random.logNormal(0.06, 0.5),
      });
    });
  },
};
