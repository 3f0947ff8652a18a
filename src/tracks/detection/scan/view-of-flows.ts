import { memoryScope } from "../corpus/memory-scope.js";
import type { DetectionView } from "../corpus/view.js";
import type { Flow, Unit } from "../flow.js";

/** A view made from one host's flows alone, in time order, with no index. */
export function viewOfFlows(flows: readonly Flow[], fansOut: boolean): DetectionView {
  const [first, last] = [flows[0], flows.at(-1)];
  const unit: Unit = {
    eval_unit_id: "",
    unit_type: fansOut ? "host_egress" : "pair_timeline",
    capture_id: "",
    src_ip: first?.src_ip ?? "",
    dst_ip: fansOut ? null : (first?.dst_ip ?? null),
    first_flow_id: first?.flow_id ?? 0,
    last_flow_id: last?.flow_id ?? 0,
    flow_count: flows.length,
    ts_start_min: first?.ts_start ?? 0,
    ts_start_max: last?.ts_start ?? 0,
    distinct_destinations: new Set(flows.map((flow) => flow.dst_ip)).size,
  };
  const scope = memoryScope(flows);
  const capture = {
    ...scope,
    flowsById: async (ids: readonly number[]) => flows.filter((flow) => ids.includes(flow.flow_id)),
    rarities: () =>
      Promise.reject(new Error("A scan has no index in which to look up what is rare.")),
  };
  return { unit, flows, scopes: { unit: scope, capture } };
}
