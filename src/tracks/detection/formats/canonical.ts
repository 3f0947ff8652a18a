import type { ByRole, FlowFormat, HasColumn } from "./format.js";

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

/** Other tools use some of these names in another sense, so what was assumed of them is said. */
function assumptions(has: HasColumn, read: ByRole<string>): string[] {
  const notes: string[] = [];
  const assume = (column: string, meaning: string, advice: string): void => {
    notes.push(`the column "${column}" was assumed to be ${meaning}. If it is not, ${advice}`);
  };
  if (read.flow_duration_ms === "duration") {
    assume(
      "duration",
      "in milliseconds",
      'map it to flow_duration_s or flow_duration_us under "columns:"',
    );
  }
  if (read.capture === "source")
    assume("source", "the name of each flow's capture", "give --one-capture");
  // To NetFlow, `in_bytes` is what the source sent.
  for (const column of [read.bytes_in, read.pkts_in]) {
    if (column?.startsWith("in_"))
      assume(column, "what the destination sent back", 'map it under "columns:"');
  }
  if (
    read.ts_start === "timestamp" &&
    has("start", "start_time", "first", "first_seen", "flow_start", "flow_start_ms", "begin")
  ) {
    assume("timestamp", "when each flow started", 'map the right one to ts_start under "columns:"');
  }
  return notes;
}

/**
 * The index's own names, and the aliases of the Python socbench. Other formats share some, so it is
 * tried last.
 */
export const canonical: FlowFormat = {
  name: "canonical",
  title: "canonical",
  columns,
  fallbackColumns: { protocol: ["proto"], bytes_total: ["bytes"], pkts_total: ["packets"] },
  recognises: (has) => has(...columns.src_ip) && has(...columns.dst_ip),
  notes: assumptions,
};
