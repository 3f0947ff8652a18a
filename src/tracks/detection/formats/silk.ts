import type { FlowFormat } from "./format.js";
import { spelledFlags } from "./sql/tcp-flags.js";

const defaultFields =
  "sIP dIP sPort dPort protocol packets bytes flags sTime duration eTime sensor".split(" ");
const silkTime = /^\d{4}\/\d\d\/\d\dT\d\d:/;

/** The output of `rwcut`, which cuts a title to the width of its column. */
export const silk: FlowFormat = {
  name: "silk",
  title: "SiLK rwcut",
  columns: {
    src_ip: ["sIP"],
    dst_ip: ["dIP"],
    ts_start: ["sTime+msec", "sTime"],
    ts_end: ["eTime+msec", "eTime"],
    protocol: ["protocol", "pro"],
    src_port: ["sPort"],
    dst_port: ["dPort"],
    bytes_out: ["bytes"],
    pkts_out: ["packets", "pkts"],
    flow_duration_s: ["dur+msec", "duration", "durat", "dur"],
    label: ["label"],
  },
  recognises: (has) => has("sIP") && has("dIP") && has("sTime", "sTime+msec", "eTime", "pro"),
  headerless(cells) {
    const hasTimes = ["sTime", "eTime"].every((name) =>
      silkTime.test(cells[defaultFields.indexOf(name)] ?? ""),
    );
    return cells.length === defaultFields.length && hasTimes ? defaultFields : undefined;
  },
  whyMissing: { times: 'run rwcut again with sTime among its "--fields"' },
  oneWay: true,
  derives: (text) => ({ tcp_flags: spelledFlags(text("flags")) }),
};
