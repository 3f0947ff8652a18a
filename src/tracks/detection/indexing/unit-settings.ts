import type { Config } from "../../../config/schema.js";

export type UnitSettings = {
  host_egress_fanout_K: number;
  host_egress_window_minutes: number;
  max_flows_per_unit: number;
};

/** The keys of `index:` that shape units. */
export function unitSettings({ index }: Config): UnitSettings {
  const { host_egress_fanout_K, host_egress_window_minutes, max_flows_per_unit } = index;
  return { host_egress_fanout_K, host_egress_window_minutes, max_flows_per_unit };
}
