import type { FlowFormat } from "./format.js";

const columns = {
  src_ip: ["src_ip", "source_ip"],
  dst_ip: ["dst_ip", "dest_ip", "destination_ip"],
  ts_start: ["ts_start", "timestamp", "start_time"],
  ts_start_ms: ["flow_start_ms"],
  protocol: ["protocol", "ip_protocol", "l4_protocol"],
  src_port: ["src_port", "source_port"],
  dst_port: ["dst_port", "dest_port", "destination_port"],
  bytes_out: ["bytes_out", "fwd_bytes", "out_bytes"],
  bytes_in: ["bytes_in", "bwd_bytes", "in_bytes"],
  pkts_out: ["pkts_out", "out_pkts"],
  pkts_in: ["pkts_in", "in_pkts"],
  tcp_flags: ["tcp_flags"],
  flow_duration_ms: ["flow_duration_ms", "duration_ms", "duration"],
  sampling_rate: ["sampling_rate"],
  label: ["Label"],
  attack: ["Attack"],
  capture: ["capture", "source"],
  synthetic: ["synthetic"],
};

/** The index's own names, and the aliases of the Python socbench. Other formats share some, so it is tried last. */
export const canonical: FlowFormat = {
  name: "canonical",
  title: "canonical",
  columns,
  recognises: (has) => has(...columns.src_ip) && has(...columns.dst_ip),
};
