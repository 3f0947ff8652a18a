import { nowAndThen, popular, repeat, spread } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Behaviour } from "./behaviour.js";

/** A mail server delivers messages of all sizes to others, a few of which are down. */
export const mailRelay: Behaviour = {
  name: "mail_relay",
  flows(random, host) {
    const wire = wireOf(random, host);
    const peers = repeat(30, () => host.remoteAddress(random));
    return nowAndThen(random, host, spread(random, 6, 60)).map((at) => {
      const call = { at, to: popular(random, peers), port: 25 };
      if (random.chance(0.05)) return wire.unanswered({ ...call, tries: 4 });
      return wire.tls({
        ...call,
        sent: random.logNormal(2e4, 1.5),
        received: random.int(400, 700),
        turns: 6,
        seconds: random.logNormal(1, 0.7),
      });
    });
  },
};
