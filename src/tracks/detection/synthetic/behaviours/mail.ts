import { every, nowAndThen } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Behaviour } from "./behaviour.js";

/** A mail client polls its mailbox, and sends a message now and then. */
export const mail: Behaviour = {
  name: "mail",
  flows(random, host, site) {
    const wire = wireOf(random, host);
    const to = site.servers.mail;
    const port = random.pick([993, 993, 995]);
    const polls = every(random, host, random.pick([300, 600, 900]), 0.02).map((at) => {
      const received = random.chance(0.3) ? random.logNormal(5e4, 1.4) : random.int(700, 1200);
      return wire.tls({
        at,
        to,
        port,
        sent: random.int(250, 500),
        received,
        turns: 5,
        seconds: random.logNormal(0.6, 0.5),
      });
    });
    const messages = nowAndThen(random, host, 1.5).map((at) =>
      wire.tls({
        at,
        to,
        port: 587,
        sent: random.logNormal(2e4, 1.6),
        received: 520,
        turns: 6,
        seconds: random.logNormal(0.8, 0.5),
      }),
    );
    return [...polls, ...messages];
  },
};
