import { jsonRecord } from "./json-record.js";

/** It has no host: Zeek's `host` is an HTTP header. */
export const zeek = jsonRecord({
  name: "zeek",
  source: "zeek",
  marks: [
    ["ts", "uid"],
    ["ts", "fuid"],
    ["ts", "_path"],
  ],
  utcTime: ["ts"],
  user: ["username", "user"],
  sourceAddress: ["id.orig_h", "id_orig_h"],
  destinationAddress: ["id.resp_h", "id_resp_h"],
  heading: ["_path", "@stream"],
});
