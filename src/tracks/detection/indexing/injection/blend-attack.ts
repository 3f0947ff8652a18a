import { groupBy } from "../../../../support/collections.js";
import type { Random } from "../../../../support/random.js";
import { attacks } from "../../synthetic/attacks/registry.js";
import type { TimeWindow } from "../../synthetic/host.js";
import { learnConventions } from "./conventions.js";
import type { LoggedFlow } from "./logged-flow.js";
import type { NearbyFlow, Network } from "./real-network.js";
import type { Order } from "./schedule.js";
import { Sensor } from "./sensor.js";
import { sourcePorts } from "./source-ports.js";
import { surroundingsOf } from "./surroundings.js";

export interface Scene {
  address: string;
  window: TimeWindow;
  own: readonly NearbyFlow[];
  network: Network;
}

const drawsPerFamily = 12;

/** One attack's rows as the host's sensor would have logged them. Undefined if it would log no attack at all. */
export function blendAttack(
  random: Random,
  order: Order,
  { address, window, own, network }: Scene,
): { family: string; rows: LoggedFlow[] } | undefined {
  const calls = own.filter((flow) => flow.is_call);
  const repliedShare = calls.filter((flow) => flow.has_reply).length / Math.max(1, calls.length);
  const conventions = learnConventions(own, network.examples, repliedShare);
  const sensor = new Sensor(random, conventions);
  // The synthesiser doesn't say which protocol a port is for, so it is given tickets, which become ports below.
  let tickets = 0;
  const host = {
    ...window,
    ...surroundingsOf(address, calls, network),
    address,
    tcpHeaderBytes: conventions.tcpHeaderBytes,
    sourcePort: () => ++tickets,
  };
  const byProtocol = groupBy(calls, (flow) => flow.protocol);

  for (const family of order.families) {
    for (let draw = 0; draw < drawsPerFamily; draw++) {
      const [tcp, udp] = ["TCP", "UDP"].map((protocol) => sourcePorts(random, byProtocol.get(protocol) ?? calls));
      const ports = new Map<number | null, number | null>();
      const logged = attacks
        .get(family)
        .flows(random, host, order.loudness_value)
        .map((flow) => {
          if (flow.protocol === "ICMP") return sensor.log(flow);
          const port = ports.get(flow.src_port) ?? (flow.protocol === "UDP" ? udp : tcp)?.(flow.ts_start * 1e6) ?? null;
          ports.set(flow.src_port, port);
          return sensor.log({ ...flow, src_port: port });
        });
      const rows = logged.flatMap((some) => some ?? []);
      if (!logged.includes(null) && rows.some((row) => row.src_ip === address)) return { family, rows };
    }
  }
  return undefined;
}
