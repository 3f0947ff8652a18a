import { burst, byLoudness, spread } from "../draws.js";
import { wireOf } from "../wire.js";
import type { Attack } from "./attack.js";

/** An intruder's shell or proxy, carried in pings or in long sessions on a port that passes for something else. */
export const covertTunnel: Attack = {
  name: "covert_tunnel",
  flows(random, host, loudness) {
    const wire = wireOf(random, host);
    const to = host.remoteAddress(random);
    const carrier = random.pick(["ICMP", "UDP", "TCP", "TCP"]);
    const port = random.pick(carrier === "UDP" ? [53, 123, 443] : [22, 53, 80, 443, 443]);
    const gap = spread(random, 60, 400);
    return burst(random, host, byLoudness(random, loudness, 4, 30), gap).map((at) => {
      const turns = Math.ceil(byLoudness(random, loudness, 20, 600) * random.logNormal(1, 0.6));
      if (carrier === "ICMP")
        return wire.ping({
          at,
          to,
          count: Math.min(turns, Math.ceil(gap)),
          payload: random.between(200, 1300),
        });
      // Commands come in and their output goes out, the reverse of a client's usual balance.
      const [sent, received] = [turns * spread(random, 150, 1200), turns * spread(random, 40, 150)];
      const exchange = {
        at,
        to,
        port,
        sent,
        received,
        turns,
        seconds: gap * random.between(0.4, 0.9),
      };
      return carrier === "UDP" ? wire.udp(exchange) : wire.session(exchange);
    });
  },
};
