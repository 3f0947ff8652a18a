import { groupBy } from "../../../support/collections.js";
import { type FlowFields, serviceOf } from "../flow.js";

export type Scored<Flow> = Flow & { score: number };

export function flaggedFlows<Flow>(
  flows: readonly Flow[],
  scores: ArrayLike<number>,
  threshold: number,
): Scored<Flow>[] {
  return flows.flatMap((flow, i) => {
    const score = scores[i] ?? 0;
    return score >= threshold ? [{ ...flow, score }] : [];
  });
}

/** The first of each group, then the second of each, and so on. */
function interleaved<Item>(groups: Item[][]): Item[] {
  const placed = groups.flatMap((group) => group.map((item, place) => ({ item, place })));
  return placed.sort((a, b) => a.place - b.place).map(({ item }) => item);
}

/**
 * The highest-scoring flows, spread over services and destinations, so that a flood can't crowd out
 * a beacon.
 */
export function topSuspects<Flow extends Scored<FlowFields>>(
  flows: readonly Flow[],
  count: number,
): Flow[] {
  const ranked = flows.toSorted((a, b) => b.score - a.score);
  const services = [...groupBy(ranked, serviceOf).values()];
  const byDestination = (own: Flow[]) => [...groupBy(own, (flow) => flow.dst_ip).values()];
  const withinServices = services.map((own) => interleaved(byDestination(own)));
  return interleaved(withinServices).slice(0, count);
}
