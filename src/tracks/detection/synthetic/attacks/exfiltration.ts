import { burst, byLoudness, spread } from "../draws.js";
import { usualCloud } from "../host.js";
import { wireOf } from "../wire.js";
import type { Attack } from "./attack.js";

/** An archive leaves in equal parts, to the attacker's server or to a cloud service that the host also uses. */
export const exfiltration: Attack = {
  name: "exfiltration",
  flows(random, host, loudness) {
    const wire = wireOf(random, host);
    const usual = usualCloud(random, host, 0.6);
    const to = usual?.address ?? host.remoteAddress(random);
    const port =
      usual?.port ?? random.pick([443, 443, 443, 80, 21, 22, 587, 8443, random.int(1025, 65000)]);
    const parts = Math.round(spread(random, 3, 50));
    const partBytes = byLoudness(random, loudness, 3e6, 2e9) / parts;
    const times = burst(
      random,
      host,
      parts,
      partBytes / 3e6 + byLoudness(random, loudness, 120, 3),
    );
    return times.map((at, index) => {
      const filled = index === times.length - 1 ? random.between(0.1, 1) : random.between(0.999, 1);
      return wire.session({
        at,
        to,
        port,
        sent: partBytes * filled,
        received: random.int(150, 700),
        seconds: random.logNormal(0.5, 0.5),
      });
    });
  },
};
