import { round } from "../../../support/numbers.js";
import type { Random } from "../../../support/random.js";
import type { FlowFields } from "../flow.js";
import type { HostContext } from "./host.js";

interface Call {
  at: number;
  to: string;
  port: number;
  /** For protocols with a fixed source port. */
  fromPort?: number;
}

interface Exchange extends Call {
  /** Payload bytes. */
  sent: number;
  received: number;
  /** Time spent waiting, on top of the transfer itself. */
  seconds?: number;
  /** How many times the two sides take turns to speak. */
  turns?: number;
}

/** Turns what an application does into the flow that Zeek would log, with IP-level byte counts. */
export interface Wire {
  tcp(exchange: Exchange): FlowFields;
  /** TCP with a TLS handshake on top of the payload. */
  tls(exchange: Exchange): FlowFields;
  /** TLS, or plain TCP on the ports where that is usual. */
  session(exchange: Exchange): FlowFields;
  udp(exchange: Exchange): FlowFields;
  /** SYNs that nothing answers. A raw one is crafted by a tool, and lacks the options that the system would add. */
  unanswered(call: Call & { tries?: number; rawBytes?: number }): FlowFields;
  refused(call: Call & { rawBytes?: number }): FlowFields;
  ping(echo: {
    at: number;
    to: string;
    count?: number;
    payload?: number;
    answered?: boolean;
  }): FlowFields;
  /** An ordinary question to the host's resolver. */
  lookup(at: number): FlowFields;
}

/** Packets and bytes out, then in. */
type Counters = [number, number, number, number];

const segmentBytes = 1448;
const datagramBytes = 1250;
const udpHeaderBytes = 28;
const tlsPorts = new Set([443, 465, 587, 853, 993, 995, 5223, 5228, 8443, 8883]);

/** Benign and malicious traffic both pass through here, so that no quirk of counting tells them apart. */
export function wireOf(random: Random, host: HostContext): Wire {
  const header = host.tcpHeaderBytes;
  const synBytes = header === 40 ? 52 : 60;
  const near = new Set([...host.neighbours, host.resolver]);
  const roundTrip = (to: string): number =>
    random.logNormal(near.has(to) ? 0.0008 : 0.008 + 0.12 * addressHash(to), 0.15);

  function flow(
    protocol: string,
    call: Call,
    state: string,
    seconds: number,
    counters: Counters,
  ): FlowFields {
    return {
      src_ip: host.address,
      dst_ip: call.to,
      ts_start: round(call.at, 6),
      protocol,
      src_port: call.fromPort ?? host.sourcePort(random, call.at),
      dst_port: call.port,
      bytes_in: Math.round(counters[3]),
      bytes_out: Math.round(counters[1]),
      pkts_in: counters[2],
      pkts_out: counters[0],
      tcp_flags: state,
      flow_duration_ms: round(seconds * 1000, 3),
      sampling_rate: 1,
    };
  }

  function elapsed({ to, sent, received, seconds = 0 }: Exchange, trips: number): number {
    const bytesPerSecond = random.logNormal(near.has(to) ? 4e7 : 3e6, 0.5);
    return seconds + trips * roundTrip(to) + (sent + received) / bytesPerSecond;
  }

  function tcp(exchange: Exchange): FlowFields {
    const { sent, received, turns = 1 } = exchange;
    const dataOut = pieces(sent, segmentBytes, turns);
    const dataIn = pieces(received, segmentBytes, turns);
    const packetsOut = 3 + dataOut + Math.ceil(dataIn / 2) + random.int(0, 1);
    const packetsIn = 2 + dataIn + Math.ceil(dataOut / 2) + random.int(0, 1);
    const bytes = (packets: number, payload: number): number =>
      synBytes + (packets - 1) * header + payload;
    const state = random.chance(0.88) ? "SF" : random.pick(["RSTO", "RSTO", "RSTR", "S1", "S3"]);
    const counters: Counters = [
      packetsOut,
      bytes(packetsOut, sent),
      packetsIn,
      bytes(packetsIn, received),
    ];
    return flow("TCP", exchange, state, elapsed(exchange, 2 + turns), counters);
  }

  function tls(exchange: Exchange): FlowFields {
    const certificateBytes = 2400 + 3600 * addressHash(exchange.to);
    const { sent, received, turns = 1 } = exchange;
    return tcp({
      ...exchange,
      sent: sent + 610,
      received: received + certificateBytes,
      turns: turns + 2,
    });
  }

  function udp(exchange: Exchange): FlowFields {
    const { sent, received, turns = 1 } = exchange;
    const packetsOut = pieces(sent, datagramBytes, turns);
    const packetsIn = pieces(received, datagramBytes, turns);
    const bytesOut = sent + packetsOut * udpHeaderBytes;
    if (packetsIn === 0) {
      return flow("UDP", exchange, "S0", packetsOut > 1 ? elapsed(exchange, 0) : 0, [
        packetsOut,
        bytesOut,
        0,
        0,
      ]);
    }
    const counters: Counters = [
      packetsOut,
      bytesOut,
      packetsIn,
      received + packetsIn * udpHeaderBytes,
    ];
    return flow("UDP", exchange, "SF", elapsed(exchange, 1), counters);
  }

  return {
    tcp,
    tls,
    udp,
    session: (exchange) => (tlsPorts.has(exchange.port) ? tls(exchange) : tcp(exchange)),
    unanswered({ tries = 1, rawBytes = synBytes, ...call }) {
      // Retransmissions back off: after 1 s, 2 s, 4 s.
      const seconds = (2 ** (tries - 1) - 1) * random.between(1, 1.04);
      return flow("TCP", call, "S0", seconds, [tries, tries * rawBytes, 0, 0]);
    },
    refused: ({ rawBytes = synBytes, ...call }) =>
      flow("TCP", call, "REJ", roundTrip(call.to), [1, rawBytes, 1, 40]),
    ping({ at, to, count = 1, payload = header === 40 ? 32 : 56, answered = true }) {
      const bytes = count * (28 + Math.round(payload));
      const counters: Counters = answered ? [count, bytes, count, bytes] : [count, bytes, 0, 0];
      // Zeek puts the ICMP types of request and reply where the ports would be.
      return flow(
        "ICMP",
        { at, to, port: 0, fromPort: 8 },
        "OTH",
        count - 1 + (answered ? roundTrip(to) : 0),
        counters,
      );
    },
    lookup(at) {
      const sent = random.int(28, 58);
      const received = sent + Math.min(400, random.logNormal(60, 0.7));
      const seconds = random.chance(0.5) ? 0 : random.logNormal(0.02, 0.7);
      return udp({ at, to: host.resolver, port: 53, sent, received, seconds });
    },
  };
}

function pieces(payload: number, largest: number, turns: number): number {
  return payload === 0 ? 0 : Math.max(Math.ceil(payload / largest), Math.round(turns));
}

/** A number from 0 to 1 that stays with an address, so that a server keeps its distance and its certificate. */
function addressHash(address: string): number {
  let hash = 0;
  for (let index = 0; index < address.length; index++)
    hash = (hash * 131 + address.charCodeAt(index)) % 1009;
  return hash / 1009;
}
