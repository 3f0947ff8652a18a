import type { FlowFields } from "../../flow.js";
import { outcomeOf } from "./outcome.js";
import { serviceKey } from "./services.js";

/** Habits are drawn from a host's first flows, this many at most. */
export const habitFlowLimit = 100_000;

const regularWithin = Math.log(1.25);
const quietSeconds = 60;
const lookupSeconds = 3;

/** Running totals of some flows. Gaps and sizes are summed as logarithms. */
export interface Tally {
  count: number;
  failed: number;
  /** Pairs of a destination and a service among them. */
  channels: number;
  /** Channels that opened just after a DNS query. */
  lookedUp: number;
  /** Flows that came after a minute or more of silence. */
  returns: number;
  /** Gaps within a quarter of the gap before. */
  regular: number;
  first: number;
  last: number;
  lastGap: number;
  gaps: number;
  gapSquares: number;
  sent: number;
  sentSquares: number;
  received: number;
}

export interface Peer {
  all: Tally;
  channels: Map<number, Tally>;
}

/**
 * What one host does, by service and by destination.
 * Plain data, which can be posted to a worker thread.
 */
export interface Habits {
  all: Tally;
  services: Map<number, Tally>;
  peers: Map<string, Peer>;
}

/** The flows must be one host's, in time order. Addresses serve only to tell destinations apart. */
export function habitsOf(flows: readonly FlowFields[]): Habits {
  const habits: Habits = { all: emptyTally(), services: new Map(), peers: new Map() };
  let lastLookup = Number.NEGATIVE_INFINITY;
  for (const flow of flows.length > habitFlowLimit ? flows.slice(0, habitFlowLimit) : flows) {
    const key = serviceKey(flow);
    const peer = entry(habits.peers, flow.dst_ip, emptyPeer);
    const channel = entry(peer.channels, key, emptyTally);
    const opens = channel.count === 0;
    const outcome = outcomeOf(flow);
    const followsLookup = flow.dst_port !== 53 && flow.ts_start - lastLookup <= lookupSeconds;
    const event = {
      at: flow.ts_start,
      failed: Number(outcome === "unanswered" || outcome === "refused"),
      opens: Number(opens),
      lookedUp: Number(opens && followsLookup),
      sent: logBytes(flow.bytes_out),
      received: logBytes(flow.bytes_in),
    };
    add(channel, event);
    add(peer.all, event);
    add(entry(habits.services, key, emptyTally), event);
    add(habits.all, event);
    if (flow.dst_port === 53) lastLookup = flow.ts_start;
  }
  return habits;
}

/** Small sizes are flattened, since formats disagree on whether headers count. */
export function logBytes(bytes: number | null): number {
  return Math.log1p(Math.max(0, bytes ?? 0) / 100);
}

/** Rounded to a millisecond first, so that shifting all timestamps gives the same features. */
export function logSeconds(seconds: number): number {
  return Math.log1p(Math.round(Math.max(0, seconds) * 1000) / 200);
}

type FlowEvent = Record<"at" | "failed" | "opens" | "lookedUp" | "sent" | "received", number>;

function add(tally: Tally, event: FlowEvent): void {
  if (tally.count === 0) tally.first = event.at;
  else {
    const gap = logSeconds(event.at - tally.last);
    if (event.at - tally.last >= quietSeconds) tally.returns++;
    if (tally.count > 1 && Math.abs(gap - tally.lastGap) <= regularWithin) tally.regular++;
    tally.lastGap = gap;
    tally.gaps += gap;
    tally.gapSquares += gap * gap;
  }
  tally.count++;
  tally.last = event.at;
  tally.failed += event.failed;
  tally.channels += event.opens;
  tally.lookedUp += event.lookedUp;
  tally.sent += event.sent;
  tally.sentSquares += event.sent * event.sent;
  tally.received += event.received;
}

function entry<Key, Value>(map: Map<Key, Value>, key: Key, create: () => Value): Value {
  let value = map.get(key);
  if (value === undefined) {
    value = create();
    map.set(key, value);
  }
  return value;
}

function emptyPeer(): Peer {
  return { all: emptyTally(), channels: new Map() };
}

function emptyTally(): Tally {
  return {
    count: 0,
    failed: 0,
    channels: 0,
    lookedUp: 0,
    returns: 0,
    regular: 0,
    first: 0,
    last: 0,
    lastGap: 0,
    gaps: 0,
    gapSquares: 0,
    sent: 0,
    sentSquares: 0,
    received: 0,
  };
}
