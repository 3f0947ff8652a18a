import type { FlowFormat } from "./format.js";
import { flagLetters } from "./sql/tcp-flags.js";

const flowKeys = ["start", "end", "bytes_toserver", "bytes_toclient", "pkts_toserver", "pkts_toclient"];

export const suricata: FlowFormat = {
  name: "suricata",
  title: "Suricata EVE",
  columns: {
    src_ip: ["src_ip"],
    dst_ip: ["dest_ip"],
    // `timestamp` is when the record was written.
    ts_start: ["flow.start"],
    ts_end: ["flow.end"],
    protocol: ["proto"],
    src_port: ["src_port"],
    dst_port: ["dest_port"],
    bytes_out: ["flow.bytes_toserver"],
    bytes_in: ["flow.bytes_toclient"],
    pkts_out: ["flow.pkts_toserver"],
    pkts_in: ["flow.pkts_toclient"],
    label: ["label"],
    uid: ["flow_id"],
  },
  nestedKeys: [["src_ip"], ["dest_ip"], ["tcp", "tcp_flags"], ...flowKeys.map((key) => ["flow", key])],
  recognises: (has) => has("event_type") && has("flow_id", "flow.start", "stats", "alert") && !has("ts_start"),
  // Alerts carry a `flow` object too, with the counts so far.
  skips: (text) => `lower(${text("event_type")}) <> 'flow'`,
  derives: (text) => ({ tcp_flags: flagLetters(`('0x' || ${text("tcp.tcp_flags")})`) }),
};
