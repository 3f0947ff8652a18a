import { burst, byLoudness, spread } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Attack } from "./attack.js";

/** A bot delivers one message straight to many mail servers, most of which turn it away. */
export const spam: Attack = {
  name: "spam",
  flows(random, host, loudness) {
    const wire = wireOf(random, host);
    const port = random.pick([25, 25, 25, 465, 587]);
    const messageBytes = spread(random, 900, 6e4);
    const blockedShare = random.between(0.2, 0.9);
    return burst(
      random,
      host,
      byLoudness(random, loudness, 20, 300),
      byLoudness(random, loudness, 25, 2),
      0.9,
    ).map((at) => {
      const call = { at, to: host.remoteAddress(random), port };
      if (random.chance(blockedShare))
        return random.chance(0.8) ? wire.unanswered({ ...call, tries: 3 }) : wire.refused(call);
      const sent = random.chance(0.5) ? random.logNormal(messageBytes, 0.03) : random.int(20, 110);
      return wire.session({
        ...call,
        sent,
        received: random.int(150, 600),
        turns: 5,
        seconds: random.logNormal(2, 0.8),
      });
    });
  },
};
