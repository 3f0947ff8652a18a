import { every, repeat } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Attack } from "./attack.js";
import { controller, sleepSeconds } from "./controller.js";

/** An implant whose servers are gone keeps trying them in turn. Sometimes one comes back for a moment. */
export const deadBeacon: Attack = {
  name: "dead_beacon",
  flows(random, host, loudness) {
    const wire = wireOf(random, host);
    const servers = repeat(random.pick([1, 1, 2, 3, 5]), () => ({
      ...controller(random, host),
      refuses: random.chance(0.3),
    }));
    const tries = random.int(1, 4);
    const answerChance = random.chance(0.3) ? random.between(0.02, 0.2) : 0;
    const times = every(
      random,
      host,
      sleepSeconds(random, host, loudness),
      random.between(0.01, 0.4),
    );
    return times.map((at, index) => {
      const {
        address: to,
        port,
        refuses,
      } = servers[index % servers.length] as (typeof servers)[number];
      if (random.chance(answerChance)) {
        return wire.tcp({
          at,
          to,
          port,
          sent: random.int(20, 300),
          received: random.int(0, 600),
          seconds: random.logNormal(5, 1),
        });
      }
      return refuses ? wire.refused({ at, to, port }) : wire.unanswered({ at, to, port, tries });
    });
  },
};
