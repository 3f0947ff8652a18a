import { nowAndThen, spread } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Behaviour } from "./behaviour.js";

/** Files opened and saved over SMB, each after a Kerberos ticket. */
export const fileShare: Behaviour = {
  name: "file_share",
  flows(random, host, site) {
    const wire = wireOf(random, host);
    return nowAndThen(random, host, spread(random, 2, 9)).flatMap((at) => {
      const [sent, received] = [random.logNormal(2e4, 1.8), random.logNormal(1e5, 2)];
      return [
        wire.tcp({
          at,
          to: site.servers.directory,
          port: 88,
          sent: random.int(1500, 1900),
          received: random.int(1500, 1900),
        }),
        wire.tcp({
          at: at + 0.02,
          to: site.servers.files,
          port: 445,
          sent: 3000 + sent,
          received: 1500 + received,
          turns: random.int(8, 40),
          seconds: random.logNormal(20, 1),
        }),
      ];
    });
  },
};
