import { byLoudness, every, spread } from "../draws.js";
import { usualCloud } from "../host.js";
import { wireOf } from "../wire.js";
import type { Attack } from "./attack.js";

/** Seconds between calls, at loudness 0 and at loudness 1. */
const sleep = { quiet: 3000, loud: 240 };
export const usualCalls = 12;
/** A short window shortens the sleep, since fewer calls than this show no rhythm. */
const fewestCalls = 6;

/** How long a slow beacon should run: from about an hour if it is loud, to ten if it is quiet. */
export function slowBeaconSeconds(loudness: number): number {
  return usualCalls * sleep.quiet * (sleep.loud / sleep.quiet) ** loudness;
}

/**
 * An implant that sleeps for minutes between calls, for hours, on the web's ports.
 * Only `--inject` uses it. In the registry, it would change the sample and the training data.
 */
export const slowBeacon: Attack = {
  name: "slow_beacon",
  flows(random, host, loudness) {
    const wire = wireOf(random, host);
    const usual = usualCloud(random, host, 0.3);
    const to = usual?.address ?? host.remoteAddress(random);
    const port = usual?.port === 80 || (!usual && random.chance(0.2)) ? 80 : 443;
    const wanted = byLoudness(random, loudness, sleep.quiet, sleep.loud);
    const period = Math.max(1, Math.min(wanted, (host.end - host.start) / fewestCalls));
    const jitter = random.between(0.05, 0.4 - 0.25 * loudness);
    const requestBytes = spread(random, 200, 1500);
    const replyBytes = spread(random, 100, 2000);
    return every(random, host, period, jitter).map((at) => {
      const hasTask = random.chance(0.1);
      return wire.session({
        at,
        to,
        port,
        sent: random.logNormal(requestBytes, 0.05) + (hasTask ? spread(random, 300, 5e4) : 0),
        received: random.logNormal(replyBytes, 0.05) + (hasTask ? spread(random, 100, 2e4) : 0),
        seconds: random.logNormal(hasTask ? 2 : 0.2, 0.5),
      });
    });
  },
};
