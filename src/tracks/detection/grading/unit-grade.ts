import { type Flow, serviceOf } from "../flow.js";
import type { FlowLabel } from "../label-names.js";
import type { Shown } from "../tools/shown.js";
import type { Assessment } from "../tools/submit-assessment.js";
import { type Lens, type LensScores, lenses } from "./row.js";

/** What each lens counts. A pair or a host is positive if any of its flows is. */
const lensKeys: Record<Lens, (flow: Flow) => string | number> = {
  flow: (flow) => flow.flow_id,
  pair: (flow) => `${flow.src_ip} ${flow.dst_ip}`,
  host: (flow) => flow.src_ip,
};

export interface LabelledUnit {
  flows: readonly Flow[];
  labels: readonly FlowLabel[];
}

/**
 * The unit's labelled flows that an answer names. An id, destination or service counts only if the
 * contestant was shown it. `shown` is null for a contestant that sees the whole unit.
 */
export function predictedFlows(
  { flows, labels }: LabelledUnit,
  answer: Partial<Assessment>,
  shown: Shown | null,
): Flow[] {
  const seen = <Name extends string | number>(names: Name[], kind: keyof Shown): Set<Name> =>
    new Set(names.filter((name) => shown?.[kind].has(name) ?? true));
  const ids = seen(answer.malicious_flow_indices ?? [], "flowIds");
  const destinations = seen(answer.malicious_destinations ?? [], "destinations");
  const serviceNames = answer.malicious_services?.map((service) => service.toUpperCase()) ?? [];
  const services = seen(serviceNames, "services");
  const isNamed = (flow: Flow): boolean => {
    if (ids.has(flow.flow_id) || destinations.has(flow.dst_ip)) return true;
    return services.size > 0 && services.has(serviceOf(flow));
  };
  return flows.filter((flow, i) => labels[i] !== "unlabelled" && isNamed(flow));
}

/** `predicted` is null where there is no valid answer. */
export function lensScores(
  { flows, labels }: LabelledUnit,
  predicted: readonly Flow[] | null,
): LensScores {
  const gold = flows.filter((_, i) => labels[i] === "malicious");
  const scores: Partial<LensScores> = {};
  for (const lens of lenses) {
    const keysOf = (some: readonly Flow[]) => new Set(some.map(lensKeys[lens]));
    const overlap = predicted && setScores(keysOf(predicted), keysOf(gold));
    for (const name of ["precision", "recall", "f1"] as const) {
      scores[`per_${lens}_${name}`] = overlap?.[name] ?? null;
    }
  }
  return scores as LensScores;
}

/**
 * A ratio with nothing to divide by is 1: naming nothing is precise, and there is nothing to miss
 * in a clean unit.
 */
export function setScores<Item>(
  predicted: ReadonlySet<Item>,
  gold: ReadonlySet<Item>,
): Record<"precision" | "recall" | "f1", number> {
  const hits = [...predicted].filter((item) => gold.has(item)).length;
  const share = (part: number, whole: number): number => (whole === 0 ? 1 : part / whole);
  return {
    precision: share(hits, predicted.size),
    recall: share(hits, gold.size),
    f1: share(2 * hits, predicted.size + gold.size),
  };
}
