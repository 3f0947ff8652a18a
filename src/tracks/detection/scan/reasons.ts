import { groupBy } from "../../../support/collections.js";
import { sum } from "../../../support/numbers.js";
import { counted, grouped } from "../../../support/text.js";
import { carriesData, outcomeOf } from "../detectors/features/outcome.js";
import { type FlowFields, serviceOf } from "../flow.js";
import { rhythmOf } from "../rhythm.js";
import type { SensorLimit } from "../sensor-limits.js";
import { housekeeping, web } from "../usual-services.js";

/**
 * A pattern in an alert's flagged flows, in words. It is measured from the flows, the same way for
 * every detector, so it describes what was flagged and not how a model came to flag it.
 */
export interface Reason {
  kind:
    | "host_scan"
    | "port_scan"
    | "flood"
    | "timer"
    | "no_answer"
    | "upload"
    | "large_transfer"
    | "lookups"
    | "long_connection"
    | "repeated"
    | "unusual_port"
    | "other";
  text: string;
  /** How many flagged flows show it. */
  flow_count: number;
}

/** Totals of the flagged flows to one service of one destination. */
interface Channel {
  destination: string;
  service: string;
  flows: number;
  failed: number;
  bytesOut: number;
  bytesIn: number | null;
  longestSeconds: number;
  /** When the first few began. */
  starts: number[];
  last: number;
}

/** These bound memory, since a scanner can reach any number of destinations. */
const mostChannels = 10_000;
const mostStarts = 200;
const mostReasons = 4;
const fewestScanTargets = 10;

/** Nothing came of it: it was ignored or refused, or was a few TCP packets with no data. */
export function hasFailed(flow: FlowFields): boolean {
  const outcome = outcomeOf(flow);
  if (outcome === "unanswered" || outcome === "refused") return true;
  const isBare =
    flow.bytes_out !== null && flow.pkts_out !== null && flow.pkts_out <= 3 && !carriesData(flow);
  return outcome !== "answered" && flow.protocol === "TCP" && isBare;
}

/** Gathers one alert's flagged flows. Those of one channel must come in time order. */
export class ReasonFinder {
  private readonly channels = new Map<string, Channel>();
  private isFull = false;

  add(flow: FlowFields): void {
    const channel = this.channelOf(flow);
    if (!channel) return;
    channel.flows++;
    channel.failed += Number(hasFailed(flow));
    channel.bytesOut += flow.bytes_out ?? 0;
    if (flow.bytes_in !== null) channel.bytesIn = (channel.bytesIn ?? 0) + flow.bytes_in;
    channel.longestSeconds = Math.max(channel.longestSeconds, (flow.flow_duration_ms ?? 0) / 1000);
    if (channel.starts.length < mostStarts) channel.starts.push(flow.ts_start);
    channel.last = flow.ts_start;
  }

  /** At least one. The largest of each kind comes before the second of any. */
  reasons(limits: readonly SensorLimit[] = []): Reason[] {
    const left = new Set(this.channels.values());
    const found = [...this.scans(left, "host_scan"), ...this.scans(left, "port_scan")];
    for (const channel of left) found.push(channelReason(channel, limits));
    found.sort((a, b) => b.flow_count - a.flow_count);
    const byKind = [...groupBy(found, ({ kind }) => kind).values()];
    const ranked = byKind.flatMap((own) => own.map((reason, place) => ({ reason, place })));
    const isVague = ({ kind }: Reason): number => Number(kind === "other");
    ranked.sort((a, b) => isVague(a.reason) - isVague(b.reason) || a.place - b.place);
    return ranked.slice(0, mostReasons).map(({ reason }) => reason);
  }

  private channelOf(flow: FlowFields): Channel | undefined {
    const service = serviceOf(flow);
    const key = `${service} ${flow.dst_ip}`;
    if (!this.channels.has(key)) {
      this.isFull = this.channels.size >= mostChannels;
      if (this.isFull) return undefined;
      const totals = {
        flows: 0,
        failed: 0,
        bytesOut: 0,
        bytesIn: null,
        longestSeconds: 0,
        last: 0,
      };
      this.channels.set(key, { destination: flow.dst_ip, service, starts: [], ...totals });
    }
    return this.channels.get(key);
  }

  /** Takes the channels that it explains out of `left`. */
  private scans(left: Set<Channel>, kind: "host_scan" | "port_scan"): Reason[] {
    // A channel of many flows is no single try, and has a reason of its own.
    const tries = [...left].filter((channel) => channel.flows < 20);
    const groups = groupBy(tries, (channel) =>
      kind === "host_scan" ? channel.service : channel.destination,
    );
    const wide = [...groups].filter(([, own]) => own.length >= fewestScanTargets);
    return wide.map(([shared, own]) => {
      for (const channel of own) left.delete(channel);
      const flows = sum(own.map((channel) => channel.flows));
      const failed = sum(own.map((channel) => channel.failed));
      const count = `${this.isFull ? "at least " : ""}${grouped(own.length)}`;
      const targets =
        kind === "host_scan" ? `${count} hosts on ${shared}` : `${count} ports of ${shared}`;
      const text = `Contacted ${targets}, and ${grouped(failed)} of ${grouped(flows)} tries failed.`;
      return { kind, text, flow_count: flows };
    });
  }
}

function inUnits(value: number, units: [size: number, name: string][]): string {
  const [size = 1, name = ""] = units.find(([least]) => value >= least) ?? units.at(-1) ?? [];
  const scaled = value / size;
  return `${scaled < 10 ? Number(scaled.toFixed(1)) : grouped(Math.round(scaled))} ${name}`;
}

const sizeOf = (bytes: number): string =>
  inUnits(bytes, [
    [1e9, "GB"],
    [1e6, "MB"],
    [1e3, "kB"],
    [1, "bytes"],
  ]);
const timeOf = (seconds: number): string =>
  inUnits(seconds, [
    [3600, "h"],
    [60, "min"],
    [1, "s"],
  ]);

function channelReason(channel: Channel, limits: readonly SensorLimit[]): Reason {
  const { destination, service, flows, failed, bytesOut, bytesIn, longestSeconds, starts } =
    channel;
  const reason = (kind: Reason["kind"], text: string): Reason => ({
    kind,
    text,
    flow_count: flows,
  });
  const target = `${destination} on ${service}`;
  const times = flows === 1 ? "once" : `${grouped(flows)} times`;
  const span = channel.last - (starts[0] ?? 0);
  const failures = failed > 0 ? `, and ${grouped(failed)} of those failed` : "";
  const isTotal =
    limits.includes("totals_only") || (limits.includes("some_totals") && bytesIn === null);
  const { gap_median, regular_share } = rhythmOf(starts);

  if (flows >= 100 && flows >= 5 * span) {
    return reason(
      "flood",
      `Connected to ${target} ${times} in ${timeOf(Math.max(1, span))}${failures}.`,
    );
  }
  if (bytesOut >= 1e6 && isTotal) {
    return reason(
      "large_transfer",
      `Exchanged ${sizeOf(bytesOut)} with ${target}. The log doesn't say which way.`,
    );
  }
  if (bytesOut >= 1e6 && bytesOut >= 5 * (bytesIn ?? 0)) {
    const back = bytesIn === null ? "" : `, and got ${sizeOf(bytesIn)} back`;
    return reason(
      "upload",
      `Sent ${sizeOf(bytesOut)} to ${target} in ${counted(flows, "flow")}${back}.`,
    );
  }
  if (flows >= 5 && gap_median !== null && gap_median >= 1 && (regular_share ?? 0) >= 0.6) {
    return reason(
      "timer",
      `Called ${target} ${times}, about every ${timeOf(gap_median)}${failures}.`,
    );
  }
  if (failed * 2 > flows) {
    const outcome = failed === flows ? "with no success" : `and ${grouped(failed)} of those failed`;
    return reason("no_answer", `Tried ${target} ${times}, ${outcome}.`);
  }
  if (service === "UDP/53" && flows >= 10) {
    return reason(
      "lookups",
      `Made ${grouped(flows)} name lookups at ${destination} in ${timeOf(span)}.`,
    );
  }
  if (bytesIn !== null && bytesIn >= 1e7) {
    return reason("large_transfer", `Fetched ${sizeOf(bytesIn)} from ${target}.`);
  }
  if (longestSeconds >= 600) {
    return reason(
      "long_connection",
      `Kept a connection to ${target} open for ${timeOf(longestSeconds)}.`,
    );
  }
  if (flows >= 10)
    return reason("repeated", `Connected to ${target} ${times} in ${timeOf(span)}${failures}.`);
  const isHighPort = Number(service.split("/")[1]) >= 1024;
  if (isHighPort && !web.test(service) && !housekeeping.test(service)) {
    return reason(
      "unusual_port",
      `Connected ${times} to ${target}, which is not a well-known port.`,
    );
  }
  const volume = bytesOut > 0 ? `, with ${sizeOf(bytesOut + (bytesIn ?? 0))} in all` : "";
  return reason("other", `Contacted ${target} ${times}${volume}. No common pattern fits.`);
}
