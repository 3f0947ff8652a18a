import { groupBy } from "../../../../support/collections.js";
import { type LoggedFlow, loggedColumns, type Shape, shapeOf } from "./logged-flow.js";

/** How a sensor logs flows. It is learnt from real flows, so it holds for any format or mapping. */
export interface Conventions {
  /** Real flows of each shape: the host's own if it has some, else the network's. */
  examples: Map<Shape, LoggedFlow[]>;
  /** The flags of a shape of which there is no example. */
  spelling: Partial<Record<Shape, string>>;
  /** Both directions in columns of their own, added up in `_out`, a row each, or no trace of replies. */
  directions: "columns" | "summed" | "rows" | "outbound";
  /** Argus may split the bytes by direction, and not the packets. */
  packetsAreSummed: boolean;
  /** Where the count of a packet's bytes begins. */
  countsFrom: "ethernet" | "ip" | "payload";
  tcpHeaderBytes: number;
  /** By protocol: the share of flows whose packets are all seen twice, as on a badly mirrored port. */
  doubled: Record<string, number>;
  /** One packet in `sampledOneIn` is seen, and counted as `countedAs`. */
  sampledOneIn: number;
  countedAs: number;
  /** In microseconds. */
  timeStep: number;
  durationStep: number;
  longestDuration: number;
  /** Argus works durations out in single precision. */
  durationsAreFloats: boolean;
  alwaysNull: (keyof LoggedFlow)[];
  nullForZero: (keyof LoggedFlow)[];
}

const enoughFlows = 30;

const gcd = (a: number, b: number): number => (b === 0 ? Math.abs(a) : gcd(b, a % b));
const known = (values: (number | null)[]): number[] => values.filter((value) => value !== null);

function shareOf<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  return items.filter(test).length / Math.max(1, items.length);
}

const dialects = [
  {
    name: "zeek",
    pattern: /^(SF|S[0-3]|REJ|OTH|RSTO|RSTR)$/,
    spelling: { ignored: "S0", session: "SF", datagram: "S0", exchange: "SF" },
  },
  {
    name: "argus",
    pattern: /_/,
    spelling: { ignored: "S_", session: "FSPA_FSPA", datagram: "INT", exchange: "CON" },
  },
  {
    name: "argus",
    pattern: /^(CON|INT|FIN|REQ)$/,
    spelling: { ignored: "REQ", session: "FIN", datagram: "INT", exchange: "CON" },
  },
  { name: "header", pattern: /^F?S?R?P?A?U?E?C?$/, spelling: { ignored: "S", session: "FSPA" } },
];

function dialectOf(flows: readonly LoggedFlow[]): (typeof dialects)[number] | undefined {
  const flagged = flows.filter((flow) => flow.tcp_flags);
  const tcp = flagged.filter((flow) => flow.protocol === "TCP");
  return dialects.find(
    ({ pattern }) =>
      shareOf(tcp.length > 0 ? tcp : flagged, (flow) => pattern.test(flow.tcp_flags ?? "")) > 0.5,
  );
}

/** Bytes a packet in each direction of each TCP flow, the smallest first. Those of bare packets show the headers. */
function packetSizes(flows: readonly LoggedFlow[]): number[] {
  const counters = flows
    .filter((flow) => flow.protocol === "TCP")
    .flatMap(({ bytes_out, pkts_out, bytes_in, pkts_in }) => [
      // With no count of its own, a reply's packets are among those sent.
      [bytes_out === null ? null : bytes_out + (pkts_in === null ? (bytes_in ?? 0) : 0), pkts_out],
      [bytes_in, pkts_in],
    ]);
  return counters
    .flatMap(([bytes, packets]) => (packets && typeof bytes === "number" ? bytes / packets : []))
    .sort((a, b) => a - b);
}

function framingOf(
  flows: readonly LoggedFlow[],
  dialect: string | undefined,
): Conventions["countsFrom"] {
  const sizes = packetSizes(flows);
  if (shareOf(sizes, (size) => size < 40) > 0.02) return "payload";
  if (dialect === "zeek" || shareOf(sizes, (size) => size < 54) > 0.002) return "ip";
  return dialect === "argus" || sizes.length >= enoughFlows ? "ethernet" : "ip";
}

/** How many more flows have even counts than chance would give. */
function doubledShare(flows: readonly LoggedFlow[]): number {
  const counted = flows.filter((flow) => flow.pkts_out !== null);
  const byChance = counted.some((flow) => flow.pkts_in) ? 0.25 : 0.5;
  const even = shareOf(
    counted,
    (flow) => (flow.pkts_out ?? 0) % 2 === 0 && (flow.pkts_in ?? 0) % 2 === 0,
  );
  const excess = (even - byChance) / (1 - byChance);
  return counted.length >= enoughFlows && excess > 0.4 ? excess : 0;
}

/** `repliedShare` is the share of the host's calls that have a row of their own in the other direction. */
function directionsOf(
  flows: readonly LoggedFlow[],
  dialect: string | undefined,
  repliedShare: number,
): Conventions["directions"] {
  if (shareOf(flows, (flow) => (flow.bytes_in ?? flow.pkts_in ?? 0) > 0) > 0.02) return "columns";
  const lookups = flows.filter((flow) => flow.protocol === "UDP" && flow.dst_port === 53);
  if (dialect !== "argus" && repliedShare > 0.2) return "rows";
  if (dialect !== "header" && flows.some((flow) => flow.bytes_in !== null)) return "columns";
  return dialect === "argus" || shareOf(lookups, (flow) => (flow.pkts_out ?? 0) > 1) > 0.8
    ? "summed"
    : "outbound";
}

/** `own` are a host's flows around some time, and `network` are flows of every kind from the same sensor. */
export function learnConventions(
  own: readonly LoggedFlow[],
  network: readonly LoggedFlow[],
  repliedShare: number,
): Conventions {
  const all = [...own, ...network];
  const usual = own.length >= enoughFlows ? own : all;
  const dialect = dialectOf(all);
  const examples = new Map<Shape, LoggedFlow[]>();
  for (const source of [all, own]) {
    for (const [shape, flows] of groupBy(source, shapeOf))
      if (shape && (source === all || flows.length >= 3)) examples.set(shape, flows);
  }
  // Attacks carry data, and flags that are spelled out must say so.
  const withPush = examples.get("session")?.filter((flow) => /^[^_]*P/.test(flow.tcp_flags ?? ""));
  if (withPush?.length) examples.set("session", withPush);
  const directions = directionsOf(all, dialect?.name, repliedShare);
  const countsFrom = framingOf(all, dialect?.name);
  const sessions = own.filter((flow) => shapeOf(flow) === "session");
  const [smallestPacket = 52] = packetSizes(
    sessions.map((flow) => ({ ...flow, pkts_in: flow.pkts_in && 0 })),
  );
  const packetStep = known(all.map((flow) => flow.pkts_out)).reduce(gcd, 0);
  const countedAs = packetStep > 2 && all.length >= enoughFlows ? packetStep : 1;
  const tcp = doubledShare(sessions);
  const durations = known(all.map((flow) => flow.duration_us));
  const longest = durations.reduce((a, b) => Math.max(a, b), 0);
  const long = durations.filter((duration) => duration > 32e6 && duration % 1e6 !== 0);
  const isFloat = (duration: number): boolean =>
    Math.abs(Math.fround(duration / 1e6) * 1e6 - duration) <= 0.51;
  const share = (column: keyof LoggedFlow, value: 0 | null): number =>
    shareOf(all, (flow) => flow[column] === value);
  const alwaysNull = loggedColumns.filter((column) => share(column, null) === 1);
  const packetsAreSummed =
    directions === "summed" || (directions === "columns" && alwaysNull.includes("pkts_in"));
  return {
    examples,
    spelling: dialect?.spelling ?? {},
    directions,
    countsFrom,
    tcpHeaderBytes:
      countsFrom !== "payload" && smallestPacket - (countsFrom === "ethernet" ? 14 : 0) < 48
        ? 40
        : 52,
    doubled: {
      TCP: tcp,
      UDP: packetsAreSummed
        ? tcp
        : doubledShare(own.filter((flow) => shapeOf(flow) === "exchange")),
    },
    sampledOneIn: Math.max(countedAs, usual[0]?.sampling_rate ?? 1),
    countedAs,
    timeStep: usual.map((flow) => flow.start_us).reduce(gcd, 60e6),
    durationStep: known(usual.map((flow) => flow.duration_us)).reduce(gcd, 1e6),
    // A sensor cuts long flows at its time-out. A few short flows say nothing of that.
    longestDuration: longest >= 50e6 ? longest : Number.POSITIVE_INFINITY,
    durationsAreFloats: long.length >= 5 && shareOf(long, isFloat) > 0.95,
    alwaysNull,
    packetsAreSummed,
    nullForZero: (["bytes_in", "pkts_in", "duration_us"] as const).filter(
      (column) => share(column, null) > share(column, 0),
    ),
  };
}
