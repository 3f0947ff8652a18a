import { Random } from "../../src/support/random.js";
import { buildIndex } from "../../src/tracks/detection/indexing/build-index.js";
import { csvOf } from "./flow-files.js";

const usual = {
  protocol: "TCP",
  src_port: 40000,
  dst_port: 443,
  bytes_in: 900,
  bytes_out: 300,
  pkts_in: 5,
  pkts_out: 4,
  tcp_flags: "SF",
  flow_duration_ms: 20,
  capture: "lab",
  Label: 0,
};

/** A file in the canonical layout. Each flow needs only its addresses and its start. */
export function flowsCsv(flows) {
  const columns = { src_ip: null, dst_ip: null, ts_start: null, ...usual };
  return csvOf(flows.map((flow) => ({ ...columns, ...flow })));
}

export function indexFlows(folder, config, flows, name = "flows.csv") {
  return buildIndex(config, { paths: [folder.write(name, flowsCsv(flows))] });
}

/** Two captures that reuse the same addresses, and between them fill all six strata. */
export function twoSmallNetworks(hostsInEach = 12) {
  const random = new Random("two small networks");
  return ["north", "south"].flatMap((capture) =>
    Array.from({ length: hostsInEach * 60 }, (_, n) => {
      const host = Math.floor(n / 60);
      return {
        capture,
        src_ip: `10.0.0.${host + 1}`,
        dst_ip: random.chance(0.1)
          ? "10.0.0.2"
          : `198.51.100.${random.int(1, host % 2 === 0 ? 25 : 3)}`,
        ts_start: 1_700_000_100 + random.int(0, 590),
        protocol: random.pick(["TCP", "TCP", "UDP"]),
        dst_port: random.pick([443, 443, 53, 23, null]),
        bytes_in: random.pick([0, 900, 5000, null]),
        bytes_out: random.int(40, 60),
        Label: Number(random.chance([0, 0, 1, 1, 0.4, 0.4][host % 6])),
      };
    }),
  );
}
