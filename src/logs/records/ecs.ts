import { jsonRecord } from "./json-record.js";

/** Any other document in the Elastic Common Schema. Its `agent.name` is the shipper, which may run elsewhere. */
export const ecs = jsonRecord({
  name: "ecs",
  source: "other",
  marks: ["ecs.version", "host.name", "agent.name", "event.dataset"].map((path) => [
    "@timestamp",
    path,
  ]),
  time: ["@timestamp"],
  host: ["host.name", "host.hostname"],
  user: ["user.name", "user.email"],
  sourceAddress: ["source.ip", "client.ip"],
  destinationAddress: ["destination.ip", "server.ip"],
  heading: ["message"],
});
