import type { FlowFields } from "../../flow.js";
import { type Habits, habitsOf, logBytes, logSeconds, type Peer, type Tally } from "./habits.js";
import { outcomeOf } from "./outcome.js";
import { hasPorts, isIcmp, portClasses, portClassOf, serviceKey } from "./services.js";

/**
 * Raise it with any change to what a feature means: models fitted on the old meaning are then
 * refused.
 */
export const featureVersion = 1;

/**
 * A row starts with the flow's own fields. The rest is context: totals for its peer (destination),
 * its service and its channel (both together), in the unit and in the host.
 */
export const ownFeatureCount = portClasses.length + 14;
export const featureCount = ownFeatureCount + 2 * 13 + 13;

/**
 * A row of `featureCount` numbers for each flow of a unit, mostly from 0 to 2.
 * Scales are fixed, not fitted.
 */
export function featuresOf(flows: readonly FlowFields[], habits?: Habits): Float32Array {
  const unit = habitsOf(flows);
  const host = habits ?? unit;
  const rows = new Float32Array(flows.length * featureCount);
  let column = 0;
  const put = (value: number | boolean): void => {
    rows[column++] = Number(value);
  };
  let previous: FlowFields | undefined;
  for (const flow of flows) {
    const inUnit = groupsOf(unit, flow, undefined);
    const inHost = groupsOf(host, flow, inUnit);
    putOwn(put, flow);
    putGroups(put, inUnit);
    putGroups(put, inHost);
    putHabits(put, flow, inHost, host);
    put(previous ? logSeconds(flow.ts_start - previous.ts_start) / 5 : 0);
    put(previous?.dst_ip === flow.dst_ip);
    previous = flow;
  }
  return rows;
}

type Put = (value: number | boolean) => void;
type Groups = Record<"channel" | "service" | "peer", Tally>;

/**
 * A host's habits cover only its first flows.
 * Where they hold fewer than the unit does, the unit's totals are used.
 */
function groupsOf(
  { peers, services }: Habits,
  flow: FlowFields,
  fallback: Groups | undefined,
): Groups {
  const key = serviceKey(flow);
  const peer: Peer | undefined = peers.get(flow.dst_ip);
  return {
    channel: largerTally(peer?.channels.get(key), fallback?.channel),
    service: largerTally(services.get(key), fallback?.service),
    peer: largerTally(peer?.all, fallback?.peer),
  };
}

function largerTally(tally: Tally | undefined, other: Tally | undefined): Tally {
  const chosen = tally && tally.count >= (other?.count ?? 0) ? tally : other;
  if (!chosen) throw new Error("A unit has more flows than its habits can hold.");
  return chosen;
}

/**
 * Packet counts are left out:
 * Argus has none by direction, and a model would learn the format from that.
 */
function putOwn(put: Put, flow: FlowFields): void {
  const portClass = portClassOf(flow);
  for (let index = 0; index < portClasses.length; index++) put(index === portClass);
  const outcome = outcomeOf(flow);
  const [sent, received] = [logBytes(flow.bytes_out), logBytes(flow.bytes_in)];
  put(flow.protocol === "TCP");
  put(flow.protocol === "UDP");
  put(isIcmp(flow));
  put(hasPorts(flow) && (flow.dst_port ?? 0) >= 32768);
  put(hasPorts(flow) && flow.src_port !== null && flow.src_port < 1024);
  put(hasPorts(flow) && flow.src_port !== null && flow.src_port === flow.dst_port);
  put(outcome === "unanswered");
  put(outcome === "refused");
  put(outcome === "stray");
  put(flow.bytes_in === null);
  put(sent / 4);
  put(received / 4);
  put(flow.bytes_in === null ? 0 : (sent - received) / 3);
  // Zeek gives a lone packet no duration.
  put(logSeconds((flow.flow_duration_ms ?? 0) / 1000) / 4);
}

function putGroups(put: Put, { channel, service, peer }: Groups): void {
  put(Math.log(channel.count) / 4);
  put(channel.failed / channel.count);
  put(meanGap(channel) / 5);
  put(deviation(channel.gaps, channel.gapSquares, channel.count - 1) / 2);
  put(channel.regular / Math.max(1, channel.count - 1));
  put(Math.sqrt(deviation(channel.sent, channel.sentSquares, channel.count)));
  put(Math.log(service.count) / 4);
  put(Math.log(service.channels) / 3);
  put(service.failed / service.count);
  put(meanGap(service) / 5);
  put(Math.sqrt(deviation(service.sent, service.sentSquares, service.count)));
  put(Math.log(peer.channels) / 2);
  put(peer.failed / peer.count);
}

function putHabits(put: Put, flow: FlowFields, { channel, service }: Groups, host: Habits): void {
  const { all, services } = host;
  const hostSeconds = Math.max(1, all.last - all.first);
  const span = (tally: Tally): number => Math.min(1, (tally.last - tally.first) / hostSeconds);
  const others = all.count - service.count;
  put(Math.log1p(channel.returns) / 3);
  put(span(channel));
  put(span(service));
  put(channel.sent / channel.count / 4);
  put(channel.received / channel.count / 4);
  put(channel.lookedUp);
  put(service.lookedUp / service.channels);
  put(Math.min(1, service.count / Math.max(1, all.count)));
  put((logBytes(flow.bytes_out) - service.sent / service.count) / 3);
  put(others > 0 ? Math.min(1, Math.max(0, all.failed - service.failed) / others) : 0);
  put(Math.log(Math.max(1, services.size)) / 4);
}

function meanGap({ gaps, count }: Tally): number {
  return gaps / Math.max(1, count - 1);
}

function deviation(sum: number, squares: number, count: number): number {
  const variance = count < 2 ? 0 : squares / count - (sum / count) ** 2;
  // Below this it is rounding error, which the root would magnify.
  return variance < 1e-8 ? 0 : Math.sqrt(variance);
}
