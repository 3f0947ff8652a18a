import { barePacketBytes, type FlowFields } from "../../flow.js";

/**
 * `stray` is a piece of a TCP connection whose start was not seen.
 * `unknown` is for formats that log one direction.
 */
export type Outcome = "answered" | "unanswered" | "refused" | "stray" | "unknown";

/** Zeek's states, then Argus's flags, which have the source's before an underscore. */
const refusal = /^(REJ|S_RA?)$/;
const noOpening = /^(OTH|SHR|RSTRH|[^S_]*_.*)$/;

/** TCP sends data only once it has been answered. */
export function carriesData({ bytes_out, pkts_out }: FlowFields): boolean {
  return bytes_out !== null && pkts_out !== null && bytes_out > pkts_out * barePacketBytes;
}

/** How a connection went, in terms that every format can give. */
export function outcomeOf(flow: FlowFields): Outcome {
  const { protocol, bytes_in, tcp_flags } = flow;
  if (protocol !== "TCP") {
    return bytes_in === null ? "unknown" : bytes_in === 0 ? "unanswered" : "answered";
  }
  const flags = tcp_flags ?? "";
  if (noOpening.test(flags)) return "stray";
  if (refusal.test(flags)) return "refused";
  if (bytes_in === null) {
    // AWS logs no ACK, so there `S` is also the flag of a whole session.
    const isLoneSyn = flags === "S0" || flags === "S_" || (flags === "S" && !carriesData(flow));
    return isLoneSyn ? "unanswered" : "unknown";
  }
  if (bytes_in === 0) return "unanswered";
  return bytes_in <= barePacketBytes ? "refused" : "answered";
}
