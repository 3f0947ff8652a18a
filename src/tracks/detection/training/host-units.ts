import { groupBy } from "../../../support/collections.js";
import type { FlowFields } from "../flow.js";
import type { UnitSettings } from "../indexing/unit-settings.js";

/**
 * Cuts one source's flows, in time order, as an index would.
 * `fansOut` makes them `host_egress` units regardless.
 */
export function hostUnits<Flow extends FlowFields>(
  flows: readonly Flow[],
  settings: UnitSettings,
  fansOut = false,
): Flow[][] {
  const fanOut = settings.host_egress_fanout_K;
  const bucketSeconds = settings.host_egress_window_minutes * 60;
  const most = settings.max_flows_per_unit;
  const buckets = [...groupBy(flows, (flow) => Math.floor(flow.ts_start / bucketSeconds)).values()];
  const isWide = (bucket: Flow[]) => new Set(bucket.map((flow) => flow.dst_ip)).size >= fanOut;
  const byBucket = fansOut || buckets.some(isWide);
  const groups = byBucket ? buckets : [...groupBy(flows, (flow) => flow.dst_ip).values()];
  return groups.flatMap((group) => {
    const length = Math.ceil(group.length / most);
    return Array.from({ length }, (_, part) => group.slice(part * most, (part + 1) * most));
  });
}
