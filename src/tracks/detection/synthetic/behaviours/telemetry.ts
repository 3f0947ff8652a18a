import { every, popular, spread } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Behaviour } from "./behaviour.js";

/** An agent or a device reports to its maker on a timer. It looks like a beacon. */
export const telemetry: Behaviour = {
  name: "telemetry",
  flows(random, host, site) {
    const wire = wireOf(random, host);
    const to = random.chance(0.7) ? popular(random, site.vendors) : host.remoteAddress(random);
    const port = random.pick([
      443,
      443,
      443,
      443,
      80,
      1883,
      8080,
      8443,
      8883,
      random.int(1025, 65000),
    ]);
    const [report, receipt] = [spread(random, 150, 8000), spread(random, 40, 700)];
    const variation = random.pick([0.01, 0.1, 0.4]);
    const looksUp = random.chance(0.3);
    const times = every(
      random,
      host,
      random.pick([60, 120, 300, 300, 600, 600, 900, 1800]),
      random.pick([0.001, 0.002, 0.01, 0.1]),
    );
    return times.flatMap((at) => {
      const post = wire.session({
        at: at + 0.08,
        to,
        port,
        sent: random.logNormal(report, variation),
        received: receipt,
        seconds: random.logNormal(0.1, 0.5),
      });
      return looksUp ? [wire.lookup(at), post] : [post];
    });
  },
};
