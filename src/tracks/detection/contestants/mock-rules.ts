import { groupBy } from "../../../support/collections.js";
import { sum } from "../../../support/numbers.js";
import { housekeeping, web } from "../usual-services.js";

/**
 * What the scripted analyst knows of one destination: a row of `list_pairs`, and perhaps its
 * timing.
 */
export interface PairFacts {
  dst_ip: string;
  flow_count: number;
  unanswered: number | null;
  bytes_out: number | null;
  bytes_in: number | null;
  distinct_dst_ports: number;
  first_t: number;
  last_t: number;
  services: string[];
  regular_share?: number | null;
  /** No other source in the capture uses its main service. */
  isRare?: boolean;
}

export interface Finding {
  reason: string;
  /** From 0 to 1. */
  strength: number;
  destination?: string;
  service?: string;
}

function mainService(pair: PairFacts): string {
  return pair.services[0] ?? "";
}

function unansweredShare(pairs: readonly PairFacts[]): number {
  return sum(pairs.map((pair) => pair.unanswered ?? 0)) / sum(pairs.map((pair) => pair.flow_count));
}

/** The pairs that deserve a closer look, the likeliest first. */
export function pairsToInspect(pairs: readonly PairFacts[]): PairFacts[] {
  const interest = (pair: PairFacts) => pair.flow_count * (web.test(mainService(pair)) ? 1 : 3);
  return pairs
    .filter((pair) => pair.flow_count >= 2 && !housekeeping.test(mainService(pair)))
    .sort((a, b) => interest(b) - interest(a));
}

export function findings(pairs: readonly PairFacts[]): Finding[] {
  const notable = pairs.filter((pair) => !housekeeping.test(mainService(pair)));
  const byPair = notable.flatMap((pair) =>
    pairFindings(pair).map((finding) => ({ ...finding, destination: pair.dst_ip })),
  );
  return [...scanFindings(notable), ...byPair];
}

function scanFindings(pairs: readonly PairFacts[]): Finding[] {
  return [...groupBy(pairs, mainService)].flatMap(([service, targets]) =>
    targets.length >= 10 && unansweredShare(targets) >= 0.5
      ? [
          {
            service,
            strength: targets.length >= 25 ? 0.9 : 0.65,
            reason: `${service} was tried on ${targets.length} hosts, mostly unanswered`,
          },
        ]
      : [],
  );
}

function pairFindings(pair: PairFacts): Finding[] {
  const { dst_ip, flow_count, distinct_dst_ports } = pair;
  const isWeb = web.test(mainService(pair));
  const rate = flow_count / Math.max(1, pair.last_t - pair.first_t);
  const bytesOut = pair.bytes_out ?? 0;
  const rules: [holds: boolean, strength: number, reason: string][] = [
    [distinct_dst_ports >= 15, 0.85, `${distinct_dst_ports} ports were tried on ${dst_ip}`],
    [flow_count >= 150 && rate >= 2, 0.85, `${flow_count} flows went to ${dst_ip} in a burst`],
    [
      flow_count >= 30 && /^TCP\/(21|22|23|445|3389)$/.test(mainService(pair)),
      0.75,
      `${flow_count} logins were tried on ${dst_ip}`,
    ],
    [
      (pair.regular_share ?? 0) >= 0.7,
      (isWeb ? 0.45 : 0.65) + (pair.isRare ? 0.1 : 0),
      `${dst_ip} is called on a timer`,
    ],
    [
      !isWeb && flow_count >= 4 && unansweredShare([pair]) >= 0.8,
      pair.isRare ? 0.7 : 0.55,
      `${dst_ip} is retried and doesn't answer`,
    ],
    [
      pair.bytes_in !== null && bytesOut >= 5e6 && bytesOut >= 20 * pair.bytes_in,
      0.5,
      `${bytesOut} bytes were sent to ${dst_ip}`,
    ],
  ];
  return rules.filter(([holds]) => holds).map(([, strength, reason]) => ({ strength, reason }));
}
