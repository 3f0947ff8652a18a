import { groupBy } from "../../../support/collections.js";
import { sum } from "../../../support/numbers.js";
import type { Flow } from "../flow.js";
import type { SensorLimit } from "../sensor-limits.js";
import { type PackedFlows, pack, unpack } from "./packed-flows.js";
import type { CutUnit } from "./unit-cutter.js";

/**
 * Units on their way to a thread.
 * `flows` holds, for each host, its history if that is sent, and then its units.
 */
export interface Batch {
  flows: PackedFlows;
  hosts: {
    fansOut: boolean;
    sensorLimits: SensorLimit[] | undefined;
    /**
     * How many flows of history were sent. None are sent if it is `units` (the history is these
     * units' flows), or `known` (the thread still has it from its last batch).
     */
    history: number | "units" | "known";
    unitSizes: number[];
  }[];
}

export interface HostUnits {
  fansOut: boolean;
  sensorLimits: SensorLimit[] | undefined;
  /** Undefined if the host is the last one of the batch before. */
  history: Flow[] | undefined;
  units: Flow[][];
}

/** `knownHost` is the id of the last host that the thread was sent. */
export function packBatch(units: readonly CutUnit[], knownHost: number | undefined): Batch {
  const flows: Flow[] = [];
  const unitsByHost = groupBy(units, (unit) => unit.host);
  const hosts = [...unitsByHost].map(([host, own]): Batch["hosts"][number] => {
    const unitSizes = own.map((unit) => unit.flows.length);
    const hasAllFlows = host.history.length === host.flowCount;
    const isWhole = hasAllFlows && sum(unitSizes) === host.flowCount;
    const history = host.id === knownHost ? "known" : isWhole ? "units" : host.history.length;
    if (typeof history === "number") for (const flow of host.history) flows.push(flow);
    for (const unit of own) for (const flow of unit.flows) flows.push(flow);
    const first = own[0]?.flows[0];
    return {
      fansOut: first?.fans_out === true,
      sensorLimits: first?.sensor_limits,
      history,
      unitSizes,
    };
  });
  return { flows: pack(flows), hosts };
}

export function unpackBatch(batch: Batch): HostUnits[] {
  const flows = unpack(batch.flows);
  let end = 0;
  const next = (count: number): Flow[] => {
    end += count;
    return flows.slice(end - count, end);
  };
  return batch.hosts.map(({ fansOut, sensorLimits, history, unitSizes }) => {
    const sent = typeof history === "number" ? next(history) : undefined;
    const start = end;
    const units = unitSizes.map(next);
    const inOrder = (): Flow[] => flows.slice(start, end).sort((a, b) => a.flow_id - b.flow_id);
    return { fansOut, sensorLimits, history: history === "units" ? inOrder() : sent, units };
  });
}
