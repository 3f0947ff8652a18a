import { lookupLeadSeconds, reconnectPauseSeconds, webPorts } from "../../usual-services.js";

/**
 * An attack may behave unlike its host, but its flows must be formatted like the host's.
 * A sequence feature sets a flow beside those that its host sent before it.
 */
export type FeatureKind = "formatting" | "behaviour" | "sequence";

export interface FlowFeature {
  name: string;
  kind: FeatureKind;
  /** Over the table `compared`. Null where the feature doesn't apply. */
  sql: string;
}

const precisionOf = (micros: string): string => `CASE WHEN ${micros} % 1000000 = 0 THEN 'seconds'
  WHEN ${micros} % 1000 = 0 THEN 'milliseconds' WHEN ${micros} IS NOT NULL THEN 'microseconds' END`;
const band = (value: string): string => `floor(log2(1 + ${value}))::INTEGER`;
const nullable = [
  "protocol",
  "src_port",
  "dst_port",
  "bytes_in",
  "bytes_out",
  "pkts_in",
  "pkts_out",
  "tcp_flags",
  "flow_duration_ms",
];
const nullFields = nullable.map((field) => `CASE WHEN ${field} IS NULL THEN '${field}' END`);
const isSinglePrecision =
  "abs((flow_duration_ms / 1e3)::FLOAT::DOUBLE * 1e6 - duration_us) <= 0.51";
const packetBytes = "(bytes_out + coalesce(bytes_in, 0)) / (pkts_out + coalesce(pkts_in, 0))";
const parity = (value: string): string => `['even', 'odd'][${value} % 2 + 1]`;
const reserved = String.raw`^(198\.1[89]\.|192\.0\.2\.|198\.51\.100\.|203\.0\.113\.|2001:db8:)`;
const isWeb = `dst_port IN (${webPorts.join(", ")})`;
const followsLookup = `coalesce(since_lookup <= ${lookupLeadSeconds}, false)`;

/** True or false for a host's first connection to a web server, and null for any other flow. */
export const lookupBeforeFirstVisit = `CASE WHEN ${isWeb} AND since_destination IS NULL
  THEN ${followsLookup} END`;

const byKind: Record<FeatureKind, Record<string, string>> = {
  formatting: {
    time_precision: precisionOf("round(ts_start * 1e6)::BIGINT"),
    duration_precision: precisionOf("nullif(duration_us, 0)"),
    duration_rounding: `CASE WHEN duration_us > 32e6
      THEN if(${isSinglePrecision}, 'single precision', 'double precision') END`,
    null_fields: `concat_ws(' ', 'null:', ${nullFields.join(", ")})`,
    flags: "tcp_flags",
    sampling_rate: "sampling_rate",
    source_port: `${parity("src_port")} || ', from ' || src_port // 8192 * 8192`,
    packet_counts: parity("pkts_out"),
    header_bytes: `CASE WHEN ${packetBytes} < 28 THEN 'under 28 a packet'
      WHEN ${packetBytes} < 54 THEN 'under 54 a packet' ELSE 'more' END`,
    active_hours: "if(is_active, 'while its host is active', 'while its host is silent')",
    address_range: `CASE WHEN regexp_matches(dst_ip, '${reserved}')
      THEN 'reserved for tests' ELSE 'in use' END`,
  },
  behaviour: {
    protocol: "protocol",
    port: "concat_ws('/', protocol, dst_port)",
    destination_address: "dst_ip",
    bytes_out: band("bytes_out"),
    bytes_in: band("bytes_in"),
    packets: band("pkts_out"),
    duration: band("coalesce(flow_duration_ms, 0)"),
  },
  sequence: {
    lookup_before_first_visit: lookupBeforeFirstVisit,
    lookup_before_return_visit: `CASE WHEN ${isWeb} AND since_destination >= ${reconnectPauseSeconds}
      THEN ${followsLookup} END`,
    time_since_last_flow: band("since_flow * 10"),
    time_since_same_destination: `coalesce(${band("since_destination")}, -1)`,
    previous_service: "previous_service",
    source_port_step: `sign(port_step) * (${band("abs(port_step)")} // 3)`,
  },
};

export const flowFeatures: FlowFeature[] = Object.entries(byKind).flatMap(([kind, features]) =>
  Object.entries(features).map(([name, sql]) => ({ name, kind: kind as FeatureKind, sql })),
);
