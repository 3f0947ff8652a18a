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
function inTurns<Item>(groups: Item[][]): Item[] {
  const placed = groups.flatMap((group) => group.map((item, place) => ({ item, place })));
  return placed.sort((a, b) => a.place - b.place).map(({ item }) => item);
}

/** The highest scores, taking services and then destinations in turns, so that a flood can't crowd out a beacon. */
export function mostTelling<Flow extends Scored<FlowFields>>(flows: readonly Flow[], count: number): Flow[] {
  const ranked = flows.toSorted((a, b) => b.score - a.score);
  const services = [...groupBy(ranked, serviceOf).values()];
  return inTurns(services.map((own) => inTurns([...groupBy(own, (flow) => flow.dst_ip).values()]))).slice(0, count);
}
