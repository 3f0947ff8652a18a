import type { Random } from "../../../../support/random.js";
import type { FlowFields } from "../../flow.js";
import { repeat } from "../../synthetic/draws.js";
import type { Conventions } from "./conventions.js";
import { type LoggedFlow, type Shape, shapeOf } from "./logged-flow.js";

type Counts = [packets: number, bytes: number];

/** Whose flags to borrow where the logs have no flow of a shape. */
const similarShapes: Partial<Record<Shape, Shape>> = {
  ignored: "session",
  session: "ignored",
  datagram: "exchange",
  exchange: "datagram",
  echo: "lost_echo",
  lost_echo: "echo",
};

function reversed(flow: LoggedFlow): LoggedFlow {
  const { src_ip: dst_ip, dst_ip: src_ip, src_port: dst_port, dst_port: src_port } = flow;
  return { ...flow, src_ip, dst_ip, src_port, dst_port };
}

/** Rewrites the synthesiser's flows, which are like Zeek's, in the conventions of a real sensor. */
export class Sensor {
  private readonly random: Random;
  private readonly conventions: Conventions;
  /** One tool ends its connections in one way, so each of the synthesiser's states keeps its first spelling. */
  private readonly flags = new Map<string, string | null>();

  constructor(random: Random, conventions: Conventions) {
    this.random = random;
    this.conventions = conventions;
  }

  /**
   * The flow's row, and then its reply's if that has one.
   * Empty if it went unsampled, and null if the sensor never logs such a flow.
   */
  log({ ts_start, flow_duration_ms, ...fields }: FlowFields): LoggedFlow[] | null {
    const { examples, directions, packetsAreSummed } = this.conventions;
    const flow = {
      ...fields,
      start_us: ts_start * 1e6,
      duration_us: (flow_duration_ms ?? 0) * 1e3,
    };
    // A scanner's half-open probe is over as soon as a refused one.
    const intended =
      flow.protocol === "TCP" && flow.pkts_in === 1 ? "refused" : (shapeOf(flow) ?? "session");
    // Where no connection is ever refused, a firewall drops them.
    const shape = intended === "refused" && !examples.has(intended) ? "ignored" : intended;
    const example = this.nearest(examples.get(shape), flow);
    const model = example ?? this.nearest(examples.get(similarShapes[shape] ?? shape), flow);
    if (!model) return null;

    const state = `${shape} ${flow.tcp_flags}`;
    const spelled = example
      ? example.tcp_flags
      : (this.conventions.spelling[shape] ?? model.tcp_flags);
    if (!this.flags.has(state)) this.flags.set(state, spelled);
    const borrowed = {
      tcp_flags: this.flags.get(state) ?? null,
      sampling_rate: model.sampling_rate,
      ...(flow.protocol === "ICMP" && { src_port: model.src_port, dst_port: model.dst_port }),
    };
    const hasFailed = shape === "ignored" || shape === "refused";
    if (hasFailed && example?.src_ip === flow.src_ip)
      return [this.formatted({ ...flow, ...borrowed, ...this.countersOf(example) })];

    const copies = this.random.chance(this.conventions.doubled[flow.protocol ?? ""] ?? 0) ? 2 : 1;
    const isDropped = shape !== intended;
    const syn = (flow.bytes_out ?? 0) - 40 * ((flow.pkts_out ?? 1) - 1);
    const sent = this.counted(
      flow,
      intended === "refused" ? [1, syn] : [flow.pkts_out ?? 0, flow.bytes_out ?? 0],
      copies,
    );
    const received = this.counted(
      flow,
      isDropped ? [0, 0] : [flow.pkts_in ?? 0, flow.bytes_in ?? 0],
      copies,
    );
    const duration_us = isDropped ? 0 : flow.duration_us;
    const row = (
      base: LoggedFlow,
      [pkts_out, bytes_out]: Counts,
      [pkts_in, bytes_in]: Counts = [0, 0],
    ): LoggedFlow[] => {
      const lasted = pkts_out + pkts_in > this.conventions.countedAs ? duration_us : 0;
      const counters = { pkts_out, bytes_out, pkts_in, bytes_in, duration_us: lasted };
      return pkts_out > 0 ? [this.formatted({ ...base, ...borrowed, ...counters })] : [];
    };
    const packets = sent[0] + (packetsAreSummed ? received[0] : 0);
    if (directions === "columns") return row(flow, [packets, sent[1]], received);
    if (directions === "summed") return row(flow, [packets, sent[1] + received[1]]);
    const start_us = flow.start_us + Math.min(duration_us, this.random.logNormal(2e4, 0.5));
    const hasReply = directions === "rows" && flow.protocol !== "ICMP";
    return [
      ...row(flow, sent),
      ...(hasReply ? row({ ...reversed(flow), start_us }, received) : []),
    ];
  }

  /** The rows of a real lookup that was moved in time. Its counters are the sensor's own already. */
  logCopy(lookup: LoggedFlow): LoggedFlow[] {
    if (this.conventions.directions !== "rows") return [this.formatted(lookup)];
    const answerBytes = this.random.int(16, 120) * this.conventions.countedAs;
    const reply = {
      ...reversed(lookup),
      start_us: lookup.start_us + this.random.logNormal(2e3, 0.5),
      bytes_out: lookup.bytes_out === null ? null : lookup.bytes_out + answerBytes,
    };
    return [this.formatted(lookup), this.formatted(reply)];
  }

  /** The closest in size of a few, so that a long session gets the flags of a long one. */
  private nearest(
    flows: readonly LoggedFlow[] | undefined,
    wanted: LoggedFlow,
  ): LoggedFlow | undefined {
    const size = (flow: LoggedFlow): number =>
      Math.log(1 + (flow.bytes_out ?? 0) + (flow.bytes_in ?? 0));
    const gap = (flow: LoggedFlow): number => Math.abs(size(flow) - size(wanted));
    return (
      flows &&
      repeat(4, () => this.random.pick(flows)).reduce((best, flow) =>
        gap(flow) < gap(best) ? flow : best,
      )
    );
  }

  /** A failed connection holds nothing but what the system sent, so a real one's counters are copied. */
  private countersOf({
    pkts_out,
    bytes_out,
    pkts_in,
    bytes_in,
    duration_us,
  }: LoggedFlow): Partial<LoggedFlow> {
    const lasted = duration_us && duration_us * this.random.between(0.995, 1.005);
    return { pkts_out, bytes_out, pkts_in, bytes_in, duration_us: lasted };
  }

  private counted({ protocol }: LoggedFlow, [packets, bytes]: Counts, copies: number): Counts {
    const { countsFrom, tcpHeaderBytes, sampledOneIn, countedAs } = this.conventions;
    const headers = protocol === "TCP" ? packets * tcpHeaderBytes + 8 : packets * 28;
    const framed = {
      ip: bytes,
      ethernet: Math.max(bytes + 14 * packets, 60 * packets),
      payload: Math.max(0, bytes - headers),
    }[countsFrom];
    const seen = Math.floor(packets / sampledOneIn + this.random.next());
    return [
      seen * countedAs * copies,
      Math.round((framed * seen) / Math.max(1, packets)) * countedAs * copies,
    ];
  }

  private formatted(flow: LoggedFlow): LoggedFlow {
    const { timeStep, durationStep, longestDuration, durationsAreFloats, alwaysNull, nullForZero } =
      this.conventions;
    const tidy = { ...flow, start_us: Math.floor(Math.round(flow.start_us) / timeStep) * timeStep };
    if (flow.duration_us !== null) {
      const lasted = Math.min(flow.duration_us, longestDuration * this.random.between(0.97, 1));
      const stored = durationsAreFloats ? Math.fround(lasted / 1e6) * 1e6 : lasted;
      tidy.duration_us = Math.round(stored / durationStep) * durationStep;
    }
    const unset = [...alwaysNull, ...nullForZero.filter((column) => tidy[column] === 0)];
    return Object.assign(tidy, Object.fromEntries(unset.map((column) => [column, null])));
  }
}
