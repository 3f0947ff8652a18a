import { every } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Behaviour } from "./behaviour.js";

/** A service outside checks on a timer that the web server is up. */
export const uptimeCheck: Behaviour = {
  name: "uptime_check",
  flows(random, host, site) {
    const wire = wireOf(random, host);
    const call = { to: site.servers.web, port: random.pick([0, 80, 443, 443]) };
    const received = random.int(200, 9000);
    return every(random, host, random.pick([120, 300, 600]), 0.01).map((at) =>
      call.port === 0
        ? wire.ping({ ...call, at })
        : wire.session({ ...call, at, sent: 190, received }),
    );
  },
};
