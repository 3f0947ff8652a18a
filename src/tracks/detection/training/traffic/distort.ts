import type { Random } from "../../../../support/random.js";
import type { FlowFields } from "../../flow.js";
import { spread } from "../../synthetic/draws.js";
import type { HostContext } from "../../synthetic/host.js";
import { wireOf } from "../../synthetic/wire.js";

/**
 * Randomly changes the sizes and timing of synthetic flows, benign and malicious alike, so that a
 * model learns the behaviour and not the synthesiser's particular numbers.
 */
export function distort(random: Random, host: HostContext, flows: FlowFields[]): FlowFields[] {
  if (random.chance(0.6)) resize(random, flows);
  if (random.chance(0.4)) retime(random, flows);
  const retried = random.chance(0.3) ? withRetries(random, flows) : flows;
  return retried.filter(({ ts_start }) => ts_start < host.end);
}

function resize(random: Random, flows: FlowFields[]): void {
  const out = random.logNormal(1, 0.7);
  const back = random.logNormal(1, 0.7);
  const time = random.logNormal(1, 1.2);
  const noise = random.pick([0, 0, 0.1, 0.5]);
  for (const flow of flows) {
    flow.flow_duration_ms = (flow.flow_duration_ms ?? 0) * time;
    // Handshakes, and the messages of DNS and NTP, have the sizes that their protocols give them.
    if ((flow.pkts_in ?? 0) < 2) continue;
    const scale = (bytes: number | null, packets: number | null, factor: number): number => {
      const headers = Math.min(bytes ?? 0, 52 * Math.min(packets ?? 0, 4));
      return Math.round(headers + ((bytes ?? 0) - headers) * random.logNormal(factor, noise));
    };
    flow.bytes_out = scale(flow.bytes_out, flow.pkts_out, out);
    flow.bytes_in = scale(flow.bytes_in, flow.pkts_in, back);
  }
}

function retime(random: Random, flows: FlowFields[]): void {
  const [pace, noise] = [random.logNormal(0.8, 0.7), random.pick([0, 0.2, 1])];
  flows.sort((a, b) => a.ts_start - b.ts_start);
  let before = flows[0]?.ts_start ?? 0;
  let now = before;
  for (const flow of flows) {
    now += (flow.ts_start - before) * random.logNormal(pace, noise);
    before = flow.ts_start;
    flow.ts_start = now;
  }
}

/** Programs try again at once, and sensors log late retransmissions as flows of their own. */
function withRetries(random: Random, flows: FlowFields[]): FlowFields[] {
  const [retries, wait] = [random.int(1, 3), spread(random, 0.5, 8)];
  return flows.flatMap((flow) => {
    if (flow.protocol !== "TCP" || (flow.pkts_in ?? 0) > 1) return [flow];
    const lone = {
      ...flow,
      pkts_out: 1,
      bytes_out: (flow.bytes_out ?? 0) / (flow.pkts_out ?? 1),
      flow_duration_ms: 0,
    };
    const later = (step: number): FlowFields => ({
      ...lone,
      ts_start: flow.ts_start + wait * (2 ** (step + 1) - 1),
    });
    return [flow, ...Array.from({ length: retries }, (_, step) => later(step))];
  });
}

/** The far end is down for about this share of the flows, in spells. */
export function withOutages(
  random: Random,
  host: HostContext,
  flows: FlowFields[],
  share: number,
): FlowFields[] {
  const wire = wireOf(random, host);
  const [spell, tries, refuses] = [spread(random, 1, 60), random.int(1, 6), random.chance(0.25)];
  let down = random.chance(share);
  return flows.map((flow) => {
    if (random.chance(1 / spell)) down = random.chance(share);
    if (!down) return flow;
    const call = { at: flow.ts_start, to: flow.dst_ip, port: flow.dst_port ?? 0 };
    if (flow.protocol === "TCP") {
      return refuses ? wire.refused(call) : wire.unanswered({ ...call, tries });
    }
    return (flow.pkts_out ?? 0) > 10 ? flow : { ...flow, bytes_in: 0, pkts_in: 0 };
  });
}
