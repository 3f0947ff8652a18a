import type { FlowFormat } from "./format.js";
import { Prefixes } from "./prefixes.js";

/**
 * A log entry has the record under `jsonPayload`, and a message from Pub/Sub may have the entry
 * under `data`.
 */
const prefixes = new Prefixes(["jsonPayload.", "data.jsonPayload.", ""]);

export const gcpVpc: FlowFormat = {
  name: "gcp-vpc",
  title: "Google Cloud VPC flow log",
  columns: {
    ...prefixes.columns({
      src_ip: ["connection.src_ip"],
      dst_ip: ["connection.dest_ip"],
      ts_start: ["start_time"],
      ts_end: ["end_time"],
      protocol: ["connection.protocol"],
      src_port: ["connection.src_port"],
      dst_port: ["connection.dest_port"],
      bytes_out: ["bytes_sent"],
      pkts_out: ["packets_sent"],
    }),
    label: ["label"],
  },
  recognises(hasColumn) {
    const has = prefixes.has(hasColumn);
    return has("connection.src_ip") && has("start_time", "reporter", "bytes_sent");
  },
  // The logs of firewall rules and of Cloud NAT have a `connection` too.
  skips(text) {
    const field = prefixes.text(text);
    const isOtherLog = `NOT contains(${text("logName")}, 'vpc_flows') OR ${field("disposition")} IS NOT NULL`;
    return `${field("start_time")} IS NULL AND (${isOtherLog})`;
  },
  notes: () => [
    "Google Cloud estimates its counts from a sample of packets, and its bytes leave out headers",
  ],
  oneWay: true,
  // A connection is written once for each interval in which it was seen, by default every five
  // seconds.
  updates: { isUpdate: () => "true", idleSeconds: 60 },
  observer: (text) => prefixes.text(text)("reporter"),
};
