import { burst, byLoudness } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Attack } from "./attack.js";

/** Data carried in long names and their answers, through the host's resolver or straight to the attacker's. */
export const dnsTunnel: Attack = {
  name: "dns_tunnel",
  flows(random, host, loudness) {
    const wire = wireOf(random, host);
    const to = random.chance(0.8) ? host.resolver : host.remoteAddress(random);
    const longest = Math.min(270, byLoudness(random, loudness, 120, 240));
    const answerBytes = random.pick([16, 60, 250, 800]);
    const lossChance = random.between(0, 0.1);
    const times = burst(
      random,
      host,
      byLoudness(random, loudness, 10, 300),
      byLoudness(random, loudness, 70, 1),
      random.between(0.1, 1),
    );
    return times.map((at) => {
      const sent = longest * random.between(0.85, 1);
      const received = random.chance(lossChance) ? 0 : sent + answerBytes * random.between(0.7, 1);
      // No name is asked twice, so no answer comes from a cache.
      return wire.udp({ at, to, port: 53, sent, received, seconds: random.logNormal(0.14, 0.3) });
    });
  },
};
