import type { Random } from "../../../../support/random.js";
import type { FlowFields } from "../../flow.js";
import type { Attack } from "../../synthetic/attacks/attack.js";
import { controller } from "../../synthetic/attacks/controller.js";
import { attacks } from "../../synthetic/attacks/registry.js";
import { byLoudness, partOf, repeat, spread, timesFrom } from "../../synthetic/draws.js";
import type { HostContext } from "../../synthetic/host.js";
import { wireOf } from "../../synthetic/wire.js";
import { distort, withOutages } from "./distort.js";
import { type TrainingFlow, withLabel } from "./training-flow.js";

const mostFlows = 1500;

/**
 * An implant holds a connection to its controller, and dials again when it drops.
 * It is used in training only.
 */
const heldChannel: Attack = {
  name: "held_channel",
  flows(random, host, loudness) {
    const wire = wireOf(random, host);
    const servers = repeat(random.pick([1, 1, 1, 2, 4]), () => controller(random, host));
    const lifetime = byLoudness(random, loudness, 900, 5);
    const bytesPerTurn = spread(random, 10, 400);
    const times = timesFrom(host.start, host, () => random.logNormal(lifetime, 0.9), mostFlows);
    return times.map((at, index) => {
      const { address: to, port } = random.pick(servers);
      const seconds = ((times[index + 1] ?? host.end) - at) * random.between(0.3, 1);
      const turns = 1 + Math.floor(seconds / 60);
      const sent = random.logNormal(bytesPerTurn, 0.3);
      const received = random.logNormal(bytesPerTurn, 1);
      return wire.tcp({
        at,
        to,
        port,
        sent: sent * turns,
        received: received * turns,
        turns,
        seconds,
      });
    });
  },
};

/**
 * Families that call a server of the attacker's, which may listen on any port and is often down.
 */
const commandAndControl = new Set([
  "beacon",
  "dead_beacon",
  "held_channel",
  "covert_tunnel",
  "exfiltration",
]);
const targetsAnyPort = new Set(["horizontal_scan", "flood", "brute_force"]);

/**
 * Nearly every infection contacts its controller, and many scan, so those are listed more than
 * once.
 */
export function attackFamilies(): string[] {
  return [
    ...attacks.names(),
    "held_channel",
    "held_channel",
    "beacon",
    "dead_beacon",
    "horizontal_scan",
    "horizontal_scan",
  ];
}

/** One to three attacks from the host, each changed at random. */
export function variedAttacks(
  random: Random,
  host: HostContext,
  families: readonly string[],
): TrainingFlow[] {
  const count = random.pick([1, 1, 2, 3]);
  const flows = repeat(count, () => varied(random, host, random.pick(families)));
  return withLabel(flows.flat(), true);
}

function varied(random: Random, host: HostContext, family: string): FlowFields[] {
  const attack = family === heldChannel.name ? heldChannel : attacks.get(family);
  const during = {
    ...host,
    ...partOf(random, host, random.chance(0.4) ? 1 : spread(random, 0.05, 1)),
  };
  let flows = attack.flows(random, during, random.next()).slice(0, mostFlows);
  if (random.chance(commandAndControl.has(family) ? 0.4 : targetsAnyPort.has(family) ? 0.25 : 0)) {
    const isWellKnown = random.chance(0.15);
    const port = isWellKnown ? random.int(1, 1023) : Math.round(spread(random, 1024, 65535));
    const known = new Set(host.contacts.map(({ address }) => address));
    for (const flow of flows) {
      if (flow.protocol !== "ICMP" && !known.has(flow.dst_ip)) flow.dst_port = port;
    }
  }
  if (random.chance(commandAndControl.has(family) ? 0.4 : 0.15)) {
    flows = withOutages(random, host, flows, random.next());
  }
  return distort(random, host, flows);
}
