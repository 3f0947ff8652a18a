import type { FlowFormat } from "./format.js";

const header = `srcip sport dstip dsport proto state dur sbytes dbytes sttl dttl sloss dloss
  service Sload Dload Spkts Dpkts swin dwin stcpb dtcpb smeansz dmeansz trans_depth res_bdy_len
  Sjit Djit Stime Ltime Sintpkt Dintpkt tcprtt synack ackdat is_sm_ips_ports ct_state_ttl
  ct_flw_http_mthd is_ftp_login ct_ftp_cmd ct_srv_src ct_srv_dst ct_dst_ltm ct_src_ltm
  ct_src_dport_ltm ct_dst_sport_ltm ct_dst_src_ltm attack_cat Label`.split(/\s+/);

const ipv4 = /^\d+(\.\d+){3}$/;

export const unsw: FlowFormat = {
  name: "unsw",
  title: "UNSW-NB15",
  columns: {
    src_ip: ["srcip"],
    dst_ip: ["dstip"],
    ts_start: ["Stime"],
    protocol: ["proto"],
    src_port: ["sport"],
    dst_port: ["dsport"],
    bytes_out: ["sbytes"],
    bytes_in: ["dbytes"],
    pkts_out: ["Spkts"],
    pkts_in: ["Dpkts"],
    tcp_flags: ["state"],
    flow_duration_s: ["dur"],
    attack: ["attack_cat"],
    label: ["Label"],
  },
  recognises: (has) => has("sbytes") && has("dsport", "ct_state_ttl"),
  headerless(cells) {
    const [source = "", , destination = "", , protocol = ""] = cells;
    const fits =
      cells.length >= header.length && cells.slice(header.length).every((cell) => cell === "");
    return fits && ipv4.test(source) && ipv4.test(destination) && /[a-z]/i.test(protocol)
      ? header
      : undefined;
  },
  whyMissing: {
    addresses:
      "the training and testing sets drop them, and units are made of hosts, so use UNSW-NB15_1.csv to _4.csv",
  },
};
