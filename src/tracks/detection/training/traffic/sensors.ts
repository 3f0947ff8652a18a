import type { Random } from "../../../../support/random.js";
import { copyFlow, type TrainingFlow } from "./training-flow.js";

/**
 * Bytes that a sensor adds to each packet:
 * Zeek and NetFlow count from IP, Argus and Suricata from Ethernet.
 */
export function withFraming(flows: TrainingFlow[], extraBytes: number): TrainingFlow[] {
  if (extraBytes === 0) return flows;
  const framed = (bytes: number | null, packets: number | null): number | null => {
    if (bytes === null || packets === null) return bytes;
    return Math.max(bytes + packets * extraBytes, packets * 60);
  };
  return flows.map((flow) => {
    const bytes_out = framed(flow.bytes_out, flow.pkts_out);
    const bytes_in = framed(flow.bytes_in, flow.pkts_in);
    return copyFlow(flow, { bytes_out, bytes_in }, flow.malicious);
  });
}

export const ethernetBytes = 14;

/**
 * One host's flows as a poorer sensor might log them: without flags, in whole seconds, or in one
 * direction only.
 */
export function withSensorLimits(random: Random, flows: TrainingFlow[]): TrainingFlow[] {
  const [flagless, coarse, oneWay] = [random.chance(0.15), random.chance(0.1), random.chance(0.08)];
  if (!flagless && !coarse && !oneWay) return flows;
  return flows.map((flow) => {
    const seen = copyFlow(flow, {}, flow.malicious);
    if (coarse) seen.ts_start = Math.floor(seen.ts_start);
    if (coarse) seen.flow_duration_ms = Math.round((seen.flow_duration_ms ?? 0) / 1000) * 1000;
    if (flagless) seen.tcp_flags = null;
    if (oneWay) seen.bytes_in = null;
    return seen;
  });
}
