import { jsonRecord } from "./json-record.js";

export const suricata = jsonRecord({
  name: "suricata",
  source: "suricata",
  marks: [
    ["event_type", "src_ip", "proto"],
    ["event_type", "stats"],
  ],
  time: ["timestamp"],
  host: ["host"],
  sourceAddress: ["src_ip"],
  destinationAddress: ["dest_ip"],
  heading: ["event_type", "alert.signature"],
  details: [
    "src_ip",
    "src_port",
    "dest_ip",
    "dest_port",
    "proto",
    "dns",
    "http",
    "tls",
    "fileinfo",
    "flow",
    "stats.capture",
  ],
});
