import { nowAndThen, spread } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Behaviour } from "./behaviour.js";

/** An application's connections to its database. */
export const database: Behaviour = {
  name: "database",
  flows(random, host, site) {
    const wire = wireOf(random, host);
    return nowAndThen(random, host, spread(random, 10, 90)).map((at) => {
      const turns = Math.ceil(random.logNormal(8, 1));
      const [sent, received] = [
        300 + turns * random.int(80, 400),
        400 + turns * random.logNormal(900, 1.3),
      ];
      return wire.tcp({
        at,
        to: site.servers.database,
        port: site.databasePort,
        sent,
        received,
        turns,
        seconds: random.logNormal(0.3, 1.8),
      });
    });
  },
};
