import { every, repeat, spread } from "../draws.js";
import { usualCloud } from "../host.js";
import { wireOf } from "../wire.js";
import type { Attack } from "./attack.js";
import { controller, sleepSeconds } from "./controller.js";

/** An implant asks for orders on a jittered timer. Now and then it gets one, and sends back the result. */
export const beacon: Attack = {
  name: "beacon",
  flows(random, host, loudness) {
    const wire = wireOf(random, host);
    const front = usualCloud(random, host, 0.45);
    const { address, port } = front ?? controller(random, host);
    const servers = [
      address,
      ...repeat(!front && random.chance(0.25) ? random.int(1, 3) : 0, () => host.remoteAddress(random)),
    ];
    const period = sleepSeconds(random, host, loudness);
    const jitter = random.between(0.02, 0.55 - 0.35 * loudness);
    const send = !front && random.chance(0.12) ? wire.udp : wire.session;
    const [question, reply] = [spread(random, 30, 900), spread(random, 8, 500)];
    const padding = random.pick([0, 0, 0.05, 0.3]);
    const orderChance = random.between(0, 0.2);
    const heldSeconds = random.chance(0.25) ? period * random.between(0.2, 0.9) : 0;
    return every(random, host, period, jitter).map((at) => {
      const ordered = random.chance(orderChance);
      return send({
        at,
        to: random.pick(servers),
        port,
        sent: random.logNormal(question, padding) + (ordered ? spread(random, 300, 2e5) : 0),
        received: random.logNormal(reply, padding) + (ordered ? spread(random, 100, 5e4) : 0),
        seconds: random.logNormal(heldSeconds + (ordered ? 2 : 0.03), 0.2),
        turns: 1 + Math.floor(heldSeconds / 20),
      });
    });
  },
};
