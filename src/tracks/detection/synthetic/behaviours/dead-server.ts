import { partOf, popular, timesFrom } from "../draws.js";
import { nearOrFar } from "../host.js";
import { wireOf } from "../wire.js";
import type { Behaviour } from "./behaviour.js";

/** A client retries a server that is down, backing off, until it returns or for good. */
export const deadServer: Behaviour = {
  name: "dead_server",
  flows(random, host, site) {
    const wire = wireOf(random, host);
    const to = random.chance(0.4) ? popular(random, site.vendors) : nearOrFar(random, host, 0.7);
    const port = random.pick([80, 443, 443, 445, 631, 1883, 5432, 8080, 8530, 9100, 10051]);
    const outage = partOf(random, host, random.between(0.2, 1));
    const longestWait = random.pick([60, 120, 300]);
    const [refuses, tries] = [random.chance(0.4), random.int(3, 5)];
    const times = timesFrom(
      outage.start,
      outage,
      (index) => Math.min(longestWait, 8 * 2 ** index) * random.between(1, 1.02),
    );
    const failures = times.map((at) =>
      refuses ? wire.refused({ at, to, port }) : wire.unanswered({ at, to, port, tries }),
    );
    if (random.chance(0.5)) return failures;
    return [
      ...failures,
      wire.session({
        at: outage.end,
        to,
        port,
        sent: random.logNormal(5e3, 1),
        received: random.logNormal(900, 1),
      }),
    ];
  },
};
