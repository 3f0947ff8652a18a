import { cloudWatchRecords, defaultFields } from "./aws-cloudwatch.js";
import type { FlowFormat } from "./format.js";
import { flagLetters } from "./sql/tcp-flags.js";

export const awsVpc: FlowFormat = {
  name: "aws-vpc",
  title: "AWS VPC flow log",
  columns: {
    src_ip: ["srcaddr", "pkt-srcaddr"],
    dst_ip: ["dstaddr", "pkt-dstaddr"],
    ts_start: ["start"],
    ts_end: ["end"],
    protocol: ["protocol"],
    src_port: ["srcport"],
    dst_port: ["dstport"],
    bytes_out: ["bytes"],
    pkts_out: ["packets"],
    label: ["label"],
  },
  separatedBySpaces: true,
  oneWay: true,
  lacksAckFlags: true,
  records: cloudWatchRecords,
  // Traffic within a VPC is logged at the interfaces of both ends. `--one-way` keeps every row.
  observer: (text, { oneWay }) => (oneWay ? "NULL::VARCHAR" : text("interface-id")),
  recognises: (has) => has("srcaddr", "pkt-srcaddr") && has("start", "log-status", "interface-id"),
  headerless(cells) {
    if (
      !/^(OK|NODATA|SKIPDATA)$/i.test(cells.at(-1) ?? "") ||
      cells.at(-defaultFields.length) !== "2"
    )
      return undefined;
    // An export from CloudWatch Logs puts a time before each record, and `aws logs tail` the stream
    // too.
    return [
      defaultFields,
      ["exported", ...defaultFields],
      ["exported", "stream", ...defaultFields],
    ].find((header) => header.length === cells.length);
  },
  skips: (text) =>
    `coalesce(upper(${text("log-status")}) IN ('NODATA', 'SKIPDATA'),
      ${text("start")} IS NOT NULL AND coalesce(${["srcaddr", "pkt-srcaddr", "bytes"].map(text).join(", ")}) IS NULL)`,
  derives: (text) => ({
    // Behind a gateway or a load balancer, only the `pkt-` fields hold the true ends.
    src_ip: `coalesce(${text("pkt-srcaddr")}, ${text("srcaddr")})`,
    dst_ip: `coalesce(${text("pkt-dstaddr")}, ${text("dstaddr")})`,
    tcp_flags: flagLetters(text("tcp-flags")),
  }),
};
