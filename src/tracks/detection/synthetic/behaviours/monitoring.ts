import { every } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Behaviour } from "./behaviour.js";

/** A monitor polls the same hosts on a strict timer, and nearly all answer. */
export const monitoring: Behaviour = {
  name: "monitoring",
  flows(random, host) {
    const wire = wireOf(random, host);
    const rounds = every(random, host, random.pick([300, 600, 900]));
    return random
      .shuffled(host.neighbours)
      .slice(0, random.int(5, 16))
      .flatMap((to, index) => {
        const port = random.pick([0, 0, 161, 161, 22, 80, 443, 9100, 10050]);
        const [down, received] = [random.chance(0.06), random.logNormal(700, 1)];
        return rounds.map((round) => {
          const call = { at: round + index * 0.2 + random.between(0, 0.02), to, port };
          if (port === 0) return wire.ping({ ...call, count: 3, answered: !down });
          if (port === 161)
            return wire.udp({ ...call, sent: 180, received: down ? 0 : received, turns: 4 });
          return down
            ? wire.unanswered({ ...call, tries: 3 })
            : wire.session({ ...call, sent: 110, received: random.logNormal(received, 0.02) });
        });
      });
  },
};
