import type { FlowFormat } from "./format.js";
import { firstOf } from "./prefixes.js";
import { icmpPort } from "./sql/services.js";
import { spelledFlags } from "./sql/tcp-flags.js";

const sources = ["src4_addr", "src6_addr"];
const destinations = ["dst4_addr", "dst6_addr"];

/** `nfdump -o json` and `-o ndjson`. Version 1.6 names its times `t_first` and `t_last`. */
export const nfdumpJson: FlowFormat = {
  name: "nfdump-json",
  title: "nfdump JSON",
  // Its `label` names the filter that a flow matched, and is no verdict.
  columns: {
    src_ip: sources,
    dst_ip: destinations,
    ts_start: ["first", "t_first"],
    ts_end: ["last", "t_last"],
    protocol: ["proto"],
    src_port: ["src_port"],
    // NetFlow counts what came in to the router, which is what the source sent.
    bytes_out: ["in_bytes"],
    pkts_out: ["in_packets"],
  },
  recognises: (has) => has(...sources) && has(...destinations),
  oneWay: true,
  derives(text) {
    // A reply is a record of its own, unless nfdump merged the two directions.
    const reply = (name: string): string => `nullif(${text(name)}, '0')`;
    return {
      src_ip: firstOf(text, ...sources),
      dst_ip: firstOf(text, ...destinations),
      dst_port: `coalesce(${text("dst_port")}, ${icmpPort(text("icmp_type"), text("icmp_code"))})`,
      bytes_in: reply("out_bytes"),
      pkts_in: reply("out_packets"),
      tcp_flags: spelledFlags(text("tcp_flags")),
    };
  },
};
