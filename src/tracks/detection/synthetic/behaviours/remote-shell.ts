import { burst, nowAndThen } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Behaviour } from "./behaviour.js";

/** SSH or a remote desktop: a few long sessions, and sometimes a script that logs in again and again. */
export const remoteShell: Behaviour = {
  name: "remote_shell",
  flows(random, host, site) {
    const wire = wireOf(random, host);
    const to = random.chance(0.7) ? site.servers.shell : host.remoteAddress(random);
    const port = random.pick([22, 22, 22, 2222, 3389]);
    const sessions = nowAndThen(random, host, 2).map((at) => {
      const turns = Math.ceil(random.logNormal(300, 1.1));
      return wire.tcp({
        at,
        to,
        port,
        sent: 2400 + turns * 40,
        received: 3000 + turns * random.logNormal(300, 1),
        turns,
        seconds: turns * random.between(0.4, 3),
      });
    });
    const scripted =
      port !== 3389 && random.chance(0.35) ? burst(random, host, random.int(5, 30), 3, 0.8) : [];
    const commands = scripted.map((at) =>
      wire.tcp({
        at,
        to,
        port,
        sent: 2600 + random.logNormal(2000, 1.2),
        received: 3200 + random.logNormal(900, 1.2),
        turns: 12,
        seconds: random.logNormal(0.6, 0.8),
      }),
    );
    return [...sessions, ...commands];
  },
};
