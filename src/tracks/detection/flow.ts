/** What contestants can see of a flow. `_out` is source to destination. A field that the format lacks is null. */
export interface FlowFields {
  src_ip: string;
  dst_ip: string;
  /** Epoch seconds. */
  ts_start: number;
  /** An upper-case name, such as `TCP`. */
  protocol: string | null;
  src_port: number | null;
  dst_port: number | null;
  bytes_in: number | null;
  bytes_out: number | null;
  pkts_in: number | null;
  pkts_out: number | null;
  tcp_flags: string | null;
  flow_duration_ms: number | null;
  sampling_rate: number | null;
}

/** The most that one TCP packet without data can weigh, Ethernet included. */
export const barePacketBytes = 80;

export interface Flow extends FlowFields {
  flow_id: number;
}

/** Plugins can add more. */
export type UnitType = "host_egress" | "pair_timeline" | (string & {});

/**
 * A case of the detection track, without its label: the flows of its capture from `src_ip` (to `dst_ip`, if it has
 * one) whose ids lie from `first_flow_id` to `last_flow_id`.
 */
export interface Unit {
  eval_unit_id: string;
  unit_type: UnitType;
  capture_id: string;
  src_ip: string;
  dst_ip: string | null;
  first_flow_id: number;
  last_flow_id: number;
  flow_count: number;
  ts_start_min: number;
  ts_start_max: number;
  distinct_destinations: number;
}

/** `TCP/443`, or the protocol alone for a flow with no port. */
export function serviceOf({
  protocol,
  dst_port,
}: Pick<FlowFields, "protocol" | "dst_port">): string {
  const name = protocol ?? "UNKNOWN";
  return dst_port === null ? name : `${name}/${dst_port}`;
}

/** The fields of a `Flow`, for a query. */
export const flowColumns =
  "flow_id, src_ip, dst_ip, ts_start, protocol, src_port, dst_port, bytes_in, bytes_out, pkts_in, pkts_out, tcp_flags, flow_duration_ms, sampling_rate";
