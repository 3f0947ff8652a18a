import { barePacketBytes, type FlowFields } from "../../flow.js";

/** A flow as the view `flows` has it: times are whole microseconds. */
export interface LoggedFlow extends Omit<FlowFields, "ts_start" | "flow_duration_ms"> {
  start_us: number;
  duration_us: number | null;
}

export const loggedColumns = [
  "start_us",
  "src_ip",
  "dst_ip",
  "protocol",
  "src_port",
  "dst_port",
  "bytes_in",
  "bytes_out",
  "pkts_in",
  "pkts_out",
  "tcp_flags",
  "duration_us",
  "sampling_rate",
] as const satisfies (keyof LoggedFlow)[];

/** An order that looks random, and depends on no file name, row order or version of DuckDB. */
export const scrambled = `md5_number_lower(concat(start_us, src_port, dst_ip)), ${loggedColumns.join(", ")}`;

/** True for a flow that its source began as a client, from a port that its system chose. */
export const isCall = `coalesce(protocol IN ('TCP', 'UDP'), true)
  AND coalesce(src_port >= 1024 AND (src_port > dst_port OR dst_port < 32768 AND src_port <> dst_port), true)`;

/** How a connection ended. Each sensor logs each of these in a way of its own. */
export type Shape =
  "session" | "ignored" | "refused" | "exchange" | "datagram" | "echo" | "lost_echo";

/** Zeek's states, Argus's flags and states, and the flags of a TCP header. */
const tcpShapes: [Shape, RegExp][] = [
  ["ignored", /^(S0|SE?C?_?|REQ)$/],
  ["refused", /^(REJ|SE?C?_RA?)$/],
  ["session", /^(SF|S[123]|RST[OR]?|FIN|CON|F?SR?P?A\w*_F?SR?P?A\w*|F?SR?P?AU?E?C?)$/],
];

function tcpShapeOf({
  tcp_flags,
  pkts_out,
  pkts_in,
  bytes_out,
  bytes_in,
}: LoggedFlow): Shape | undefined {
  const packets = pkts_out ?? 1;
  const replies = pkts_in ?? (bytes_in === null ? null : Math.ceil(bytes_in / barePacketBytes));
  const isBare = (bytes_out ?? 0) <= packets * barePacketBytes && packets <= 12;
  if (isBare && packets <= 2 && replies === 1 && /^(SRA|RST|)$/.test(tcp_flags ?? ""))
    return "refused";
  if (tcp_flags)
    return tcpShapes.find(
      ([shape, flags]) => flags.test(tcp_flags) && (isBare || shape === "session"),
    )?.[0];
  return isBare && (replies === 0 || (replies === null && packets <= 2)) ? "ignored" : "session";
}

/** Undefined for what no attack resembles, such as the tail of a connection whose start was not seen. */
export function shapeOf(flow: LoggedFlow): Shape | undefined {
  const { protocol, src_port, dst_port, tcp_flags, pkts_in, bytes_in } = flow;
  if (protocol === "TCP" || protocol === null) return tcpShapeOf(flow);
  const isLost = (pkts_in ?? bytes_in) === 0 || /^(S0|INT|REQ)$/.test(tcp_flags ?? "");
  if (protocol === "UDP") return tcp_flags === "SHR" ? undefined : isLost ? "datagram" : "exchange";
  const isEcho =
    protocol === "ICMP" && (src_port === 8 || dst_port === 2048 || tcp_flags === "ECO");
  return isEcho ? (isLost ? "lost_echo" : "echo") : undefined;
}
