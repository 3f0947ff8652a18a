import { groupBy } from "../../../support/collections.js";
import type { FlowFields } from "../flow.js";
import type { UnitSettings } from "../indexing/unit-settings.js";

/** Cuts one source's flows, in time order, as an index would. `fansOut` makes them `host_egress` units regardless. */
export function hostUnits<Flow extends FlowFields>(
  flows: readonly Flow[],
  settings: UnitSettings,
  fansOut = false,
): Flow[][] {
  const { host_egress_fanout_K: fanOut, host_egress_window_minutes: minutes, max_flows_per_unit: most } = settings;
  const buckets = [...groupBy(flows, (flow) => Math.floor(flow.ts_start / (minutes * 60))).values()];
  const byBucket = fansOut || buckets.some((bucket) => new Set(bucket.map((flow) => flow.dst_ip)).size >= fanOut);
  const groups = byBucket ? buckets : [...groupBy(flows, (flow) => flow.dst_ip).values()];
  return groups.flatMap((group) =>
    Array.from({ length: Math.ceil(group.length / most) }, (_, part) => group.slice(part * most, (part + 1) * most)),
  );
}
