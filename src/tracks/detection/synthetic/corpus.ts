import { sum } from "../../../support/numbers.js";
import { repeat } from "./draws.js";
import { type SyntheticFlow, synthesiseNetwork } from "./network.js";
import { type NetworkKind, networkKinds } from "./network-kinds.js";

export interface CorpusOptions {
  flows: number;
  seed: number;
}

/** The largest average network, which bounds the memory that a corpus of any size needs. */
const networkFlowCap = 50_000;

/** A corpus of exactly `flows` flows, one network at a time. The kinds take turns, and about one in four is clean. */
export function* synthesiseCorpus({
  flows,
  seed,
}: CorpusOptions): Generator<{ capture: string; flows: SyntheticFlow[] }> {
  const kinds = networkKinds.all();
  const count = Math.max(Math.min(12, Math.ceil(flows / 2000)), Math.ceil(flows / networkFlowCap));
  const plan = repeat(count, (index) => kinds[index % kinds.length] as NetworkKind);
  let sizeLeft = sum(plan.map(({ size }) => size));
  let flowsLeft = flows;
  for (const [index, { name, size }] of plan.entries()) {
    const share = index === count - 1 ? flowsLeft : Math.round((flowsLeft * size) / sizeLeft);
    sizeLeft -= size;
    flowsLeft -= share;
    const round = Math.floor(index / kinds.length);
    // Each round, another kind is the clean one.
    const clean = (index + round) % kinds.length === kinds.length - 1;
    const options = {
      seed: `${seed}/${index}`,
      kind: name,
      flows: share,
      infectedShare: clean ? 0 : undefined,
    };
    yield { capture: `synthetic-${name}-${round + 1}`, flows: synthesiseNetwork(options) };
  }
}
