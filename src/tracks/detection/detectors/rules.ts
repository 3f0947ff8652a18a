import ipaddr from "ipaddr.js";
import { groupBy } from "../../../support/collections.js";
import { type Flow, serviceOf } from "../flow.js";
import { rhythmOf } from "../rhythm.js";
import { housekeeping, web } from "../usual-services.js";
import type { Detector } from "./detector.js";
import { carriesData, outcomeOf } from "./features/outcome.js";

/** A score that is 0.5 at the threshold, and tends to 0 below it and to 1 above it. */
function scoreAbove(value: number, threshold: number): number {
  return value ** 2 / (value ** 2 + threshold ** 2);
}

/** The same for a share, which can't exceed 1. */
function scoreShareAbove(share: number, threshold: number): number {
  if (share < threshold) return share / threshold / 2;
  return 0.5 + (share - threshold) / (1 - threshold) / 2;
}

/** Where a format logs one direction only, a TCP flow of a few bare packets counts as failed. */
function failedShare(flows: readonly Flow[]): number {
  const failed = flows.filter((flow) => {
    const outcome = outcomeOf(flow);
    if (outcome === "unknown") {
      const isShort = flow.pkts_out !== null && flow.pkts_out <= 3;
      return flow.protocol === "TCP" && isShort && !carriesData(flow);
    }
    return outcome === "unanswered" || outcome === "refused";
  });
  return failed.length / flows.length;
}

/** One service tried on many hosts, or many services on one host, mostly without success. */
function scan(flows: readonly Flow[], targetOf: (flow: Flow) => string): number {
  const targetCount = new Set(flows.map(targetOf)).size;
  return Math.min(scoreAbove(targetCount, 20), scoreShareAbove(failedShare(flows), 0.6));
}

/** Many connections a second to one service of one host. A busy client makes many name look-ups. */
function connectionFlood(flows: readonly Flow[], service: string): number {
  const seconds = Math.max(1, (flows.at(-1)?.ts_start ?? 0) - (flows[0]?.ts_start ?? 0));
  const rateLimit = housekeeping.test(service) ? 50 : 5;
  return Math.min(scoreAbove(flows.length, 200), scoreAbove(flows.length / seconds, rateLimit));
}

/** One flow of very many packets, sent fast, to which next to nothing comes back. */
function packetFlood({ pkts_out, bytes_out, bytes_in, flow_duration_ms }: Flow): number {
  if (pkts_out === null || bytes_in === null || flow_duration_ms === null) return 0;
  if (bytes_in * 1000 > (bytes_out ?? 0)) return 0;
  const packetsPerSecond = pkts_out / Math.max(1, flow_duration_ms / 1000);
  return Math.min(scoreAbove(pkts_out, 10_000), scoreAbove(packetsPerSecond, 1000));
}

/**
 * Calls of one size on a timer.
 * Software does that too, on the web and within a site, so there it takes more calls.
 */
function beacon(flows: readonly Flow[], service: string, destination: string): number {
  if (flows.length < 3 || housekeeping.test(service)) return 0;
  const range = ipaddr.isValid(destination) ? ipaddr.parse(destination).range() : "unicast";
  if (range === "multicast" || range === "broadcast") return 0;
  const isInside = ["private", "uniqueLocal", "linkLocal", "loopback"].includes(range);
  const { regular_share, gap_median } = rhythmOf(flows.map((flow) => flow.ts_start));
  const sizes = flows.map((flow) => flow.bytes_out ?? 0).sort((a, b) => a - b);
  const usual = sizes[sizes.length >> 1] ?? 0;
  const alike = sizes.filter((size) => Math.abs(size - usual) <= usual / 4).length / sizes.length;
  return Math.min(
    scoreAbove(flows.length, 8 * (web.test(service) ? 3 : 1) * (isInside ? 3 : 1)),
    scoreAbove(gap_median ?? 0, 1),
    scoreShareAbove(regular_share ?? 0, 0.7),
    scoreShareAbove(alike, 0.7),
  );
}

/** A flow has the score of its strongest rule, and a rule that of its weakest condition. */
function scoreFlows(flows: readonly Flow[]): number[] {
  const scores = new Map(flows.map((flow) => [flow, packetFlood(flow)]));
  const raise = (group: readonly Flow[], score: number): void => {
    for (const flow of group) scores.set(flow, Math.max(score, scores.get(flow) ?? 0));
  };
  const destinationOf = (flow: Flow): string => flow.dst_ip;
  for (const group of groupBy(flows, destinationOf).values()) raise(group, scan(group, serviceOf));
  for (const [service, group] of groupBy(flows, serviceOf)) {
    if (!housekeeping.test(service)) raise(group, scan(group, destinationOf));
    for (const [destination, channel] of groupBy(group, destinationOf)) {
      raise(channel, connectionFlood(channel, service));
      raise(channel, beacon(channel, service, destination));
    }
  }
  return flows.map((flow) => scores.get(flow) ?? 0);
}

/**
 * Beacon, scan and flood heuristics.
 * Their thresholds are round numbers from common practice, fitted to no data.
 */
export const rules: Detector = {
  name: "rules",
  kind: "detector",
  settings: { version: 1 },
  threshold: 0.5,
  score: ({ flows }) => scoreFlows(flows),
};
