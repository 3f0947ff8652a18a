import { every, nowAndThen, spread } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Behaviour } from "./behaviour.js";

/** A long poll for changes, and files that go up or down as people save them. */
export const cloudSync: Behaviour = {
  name: "cloud_sync",
  flows(random, host, site) {
    const wire = wireOf(random, host);
    const call = { to: site.storage, port: 443 };
    const period = random.pick([300, 600, 900]);
    const polls = every(random, host, period, 0.1).map((at) =>
      wire.tls({
        ...call,
        at,
        sent: random.int(500, 560),
        received: random.int(280, 340),
        seconds: period * 0.85,
        turns: 4,
      }),
    );
    const transfers = nowAndThen(random, host, 3).map((at) => {
      const [file, receipt] = [spread(random, 2e4, 6e7), random.int(600, 3000)];
      const [sent, received] = random.chance(0.65) ? [file, receipt] : [receipt, file];
      return wire.tls({ ...call, at, sent, received, seconds: random.logNormal(3, 1) });
    });
    return [...polls, ...transfers];
  },
};
