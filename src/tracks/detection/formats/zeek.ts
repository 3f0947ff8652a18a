import type { FlowFormat } from "./format.js";

// IoT-23 joins its last three columns with spaces, in the header too.
const joinedLabels = "tunnel_parents label detailed-label";

export const zeek: FlowFormat = {
  name: "zeek",
  title: "Zeek conn.log",
  columns: {
    src_ip: ["id.orig_h"],
    dst_ip: ["id.resp_h"],
    ts_start: ["ts"],
    protocol: ["proto"],
    src_port: ["id.orig_p"],
    dst_port: ["id.resp_p"],
    bytes_out: ["orig_ip_bytes"],
    bytes_in: ["resp_ip_bytes"],
    pkts_out: ["orig_pkts"],
    pkts_in: ["resp_pkts"],
    tcp_flags: ["conn_state"],
    flow_duration_s: ["duration"],
    label: ["label"],
    family: ["detailed-label"],
    uid: ["uid"],
  },
  // Zeek's other logs have the addresses too.
  recognises: (has) => has("id.orig_h") && has("conn_state", "orig_ip_bytes", "orig_pkts"),
  skips: (text) => `${text("_path")} NOT LIKE 'conn%'`,
  derives: (text, has) =>
    has(joinedLabels) ? { label: `regexp_replace(${text(joinedLabels)}, '^[^\\s\u00a0]+', '')` } : {},
};
