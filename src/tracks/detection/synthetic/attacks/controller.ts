import type { Random } from "../../../../support/random.js";
import { byLoudness } from "../draws.js";
import type { Contact, HostContext } from "../host.js";

const otherPorts = [
  53, 993, 1080, 1337, 1883, 4444, 5222, 5555, 6667, 8000, 8080, 8443, 8888, 9001,
];

/** Where an implant calls home: mostly a web port, which firewalls let out. */
export function controller(random: Random, host: HostContext): Contact {
  const odd = random.chance(0.6) ? random.pick(otherPorts) : random.int(1025, 65000);
  const address = host.remoteAddress(random);
  const port = random.chance(0.6) ? random.pick([443, 443, 80]) : odd;
  return { address, port: host.controllerPort ?? port };
}

/** Seconds between calls home, short enough for the window to show a rhythm. */
export function sleepSeconds(random: Random, host: HostContext, loudness: number): number {
  return Math.max(1, Math.min(byLoudness(random, loudness, 420, 10), (host.end - host.start) / 5));
}
