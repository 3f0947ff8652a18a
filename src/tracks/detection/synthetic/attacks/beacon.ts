import { every, repeat, spread } from "../draws.js";
import { usualCloud } from "../host.js";
import { wireOf } from "../wire.js";
import type { Attack } from "./attack.js";
import { controller, sleepSeconds } from "./controller.js";

/** An implant asks for commands on a jittered timer. Now and then it gets one, and sends back the result. */
export const beacon: Attack = {
  name: "beacon",
  flows(random, host, loudness) {
    const wire = wireOf(random, host);
    const usual = usualCloud(random, host, 0.45);
    const { address, port } = usual ?? controller(random, host);
    const servers = [
      address,
      ...repeat(!usual && random.chance(0.25) ? random.int(1, 3) : 0, () =>
        host.remoteAddress(random),
      ),
    ];
    const period = sleepSeconds(random, host, loudness);
    const jitter = random.between(0.02, 0.55 - 0.35 * loudness);
    const send = !usual && random.chance(0.12) ? wire.udp : wire.session;
    const [request, reply] = [spread(random, 30, 900), spread(random, 8, 500)];
    const padding = random.pick([0, 0, 0.05, 0.3]);
    const commandChance = random.between(0, 0.2);
    const heldSeconds = random.chance(0.25) ? period * random.between(0.2, 0.9) : 0;
    return every(random, host, period, jitter).map((at) => {
      const hasCommand = random.chance(commandChance);
      return send({
        at,
        to: random.pick(servers),
        port,
        sent: random.logNormal(request, padding) + (hasCommand ? spread(random, 300, 2e5) : 0),
        received: random.logNormal(reply, padding) + (hasCommand ? spread(random, 100, 5e4) : 0),
        seconds: random.logNormal(heldSeconds + (hasCommand ? 2 : 0.03), 0.2),
        turns: 1 + Math.floor(heldSeconds / 20),
      });
    });
  },
};
