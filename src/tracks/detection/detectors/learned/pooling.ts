import { groupBy } from "../../../../support/collections.js";
import type { FlowFields } from "../../flow.js";
import { serviceKey } from "../features/services.js";

const channelShare = 0.7;

/**
 * Pulls each flow's margin towards the mean of its channel: the unit's flows to the same
 * destination and service. One flagged flow makes an alarm, so among hundreds of like flows some
 * would otherwise cross the threshold by chance.
 */
export function pooledByChannel(margins: Float32Array, flows: readonly FlowFields[]): Float32Array {
  if (flows.length < 2) return margins;
  const pooled = margins.slice();
  const channels = groupBy(flows.entries(), ([, flow]) => `${serviceKey(flow)} ${flow.dst_ip}`);
  for (const channel of channels.values()) {
    const total = channel.reduce((sum, [at]) => sum + (margins[at] as number), 0);
    const mean = total / channel.length;
    for (const [at] of channel) {
      pooled[at] = channelShare * mean + (1 - channelShare) * (margins[at] as number);
    }
  }
  return pooled;
}
