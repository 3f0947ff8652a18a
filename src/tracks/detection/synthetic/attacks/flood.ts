import { burst, byLoudness, spread } from "../draws.js";
import { usualContact } from "../host.js";
import { wireOf } from "../wire.js";
import type { Attack } from "./attack.js";

/** One host's part in a denial of service: SYNs, datagrams, web requests, or connections held open. */
export const flood: Attack = {
  name: "flood",
  flows(random, host, loudness) {
    const wire = wireOf(random, host);
    const kind = random.pick(["syn", "datagram", "request", "slow"]);
    const usual = usualContact(random, host, [80, 443], 0.25);
    const to = usual?.address ?? host.remoteAddress(random);
    const port =
      usual?.port ??
      random.pick(kind === "datagram" ? [53, 80, 123, 443, 3074, 27015] : [80, 443, 443, 8080]);
    const size = spread(random, 60, 1200);
    const rawBytes = random.pick([40, 40, 60]);
    const datagrams = Math.ceil(spread(random, 1, 3000));
    const times = burst(
      random,
      host,
      byLoudness(random, loudness, 60, 1200),
      byLoudness(random, loudness, 0.6, 0.01),
      0.8,
    );
    return times.map((at, index) => {
      const call = { at, to, port };
      if (kind === "syn") return wire.unanswered({ ...call, rawBytes });
      if (kind === "datagram") {
        const turns = Math.ceil(random.logNormal(datagrams, 0.2));
        return wire.udp({
          ...call,
          sent: turns * Math.round(size),
          received: 0,
          turns,
          seconds: turns / 400,
        });
      }
      // The victim answers less and less as its load grows.
      if (random.chance((loudness * index) / times.length))
        return wire.unanswered({ ...call, tries: 3 });
      if (kind === "slow")
        return wire.session({
          ...call,
          sent: size,
          received: 0,
          turns: random.int(8, 20),
          seconds: random.between(90, 240),
        });
      return wire.session({
        ...call,
        sent: size,
        received: random.logNormal(size * 8, 0.05),
        seconds: random.logNormal(0.2, 1),
      });
    });
  },
};
