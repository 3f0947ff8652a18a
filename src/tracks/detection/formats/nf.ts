import type { FlowFormat } from "./format.js";
import { flagLetters } from "./sql/tcp-flags.js";

/**
 * The University of Queensland's NetFlow data sets, in nProbe's names: `IN_` is what the source
 * sent.
 */
export const nf: FlowFormat = {
  name: "nf",
  title: "Queensland NetFlow",
  columns: {
    src_ip: ["IPV4_SRC_ADDR", "IPV6_SRC_ADDR"],
    dst_ip: ["IPV4_DST_ADDR", "IPV6_DST_ADDR"],
    ts_start_ms: ["FLOW_START_MILLISECONDS"],
    protocol: ["PROTOCOL"],
    src_port: ["L4_SRC_PORT"],
    dst_port: ["L4_DST_PORT"],
    bytes_out: ["IN_BYTES"],
    bytes_in: ["OUT_BYTES"],
    pkts_out: ["IN_PKTS"],
    pkts_in: ["OUT_PKTS"],
    flow_duration_ms: ["FLOW_DURATION_MILLISECONDS"],
    label: ["Label"],
    attack: ["Attack"],
  },
  recognises: (has) =>
    has("IPV4_SRC_ADDR", "IPV6_SRC_ADDR") || (has("L4_DST_PORT") && has("L7_PROTO")),
  whyMissing: {
    addresses:
      "this copy has dropped them, and units are made of hosts, so use the publisher's CSV",
    times: "NF-v1 and NF-v2 were published without them, so use NF-v3",
  },
  derives: (text) => ({ tcp_flags: flagLetters(text("TCP_FLAGS")) }),
};
