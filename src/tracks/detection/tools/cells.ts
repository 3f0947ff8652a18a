import type { Json } from "../../../support/json.js";
import { round } from "../../../support/numbers.js";
import type { PairTotals, Totals } from "../corpus/scope.js";
import { type Flow, serviceOf, type Unit } from "../flow.js";

type Cells<Item> = Record<string, (item: Item) => Json>;

/**
 * Seconds from the unit's start. No contestant is told the date, which could name a public capture.
 */
export function secondsInto(unit: Unit, time: number): number {
  const seconds = time - unit.ts_start_min;
  // Adding 0 turns the -0 of a moment just before the start into 0.
  return round(seconds, Math.abs(seconds) < 1000 ? 1 : 0) + 0;
}

export function flowCells(unit: Unit, flows: readonly Flow[]): Cells<Flow> {
  const isSampled = flows.some((flow) => (flow.sampling_rate ?? 1) > 1);
  return {
    flow_id: (flow) => flow.flow_id,
    t: (flow) => secondsInto(unit, flow.ts_start),
    src_ip: (flow) => flow.src_ip,
    dst_ip: (flow) => flow.dst_ip,
    service: serviceOf,
    src_port: (flow) => flow.src_port,
    bytes_out: (flow) => flow.bytes_out,
    bytes_in: (flow) => flow.bytes_in,
    pkts_out: (flow) => flow.pkts_out,
    pkts_in: (flow) => flow.pkts_in,
    tcp_flags: (flow) => flow.tcp_flags,
    duration_ms: ({ flow_duration_ms: ms }) => (ms === null ? null : Math.round(ms)),
    ...(isSampled && { sampling_rate: (flow: Flow) => flow.sampling_rate }),
  };
}

export const volumeCells: Cells<Totals> = {
  flow_count: (totals) => totals.flow_count,
  unanswered: (totals) => totals.unanswered,
  bytes_out: (totals) => totals.bytes_out,
  bytes_in: (totals) => totals.bytes_in,
};

export function totalCells(unit: Unit): Cells<Totals> {
  return {
    ...volumeCells,
    pkts_out: (totals) => totals.pkts_out,
    pkts_in: (totals) => totals.pkts_in,
    distinct_dst_ports: (totals) => totals.distinct_dst_ports,
    first_t: (totals) => secondsInto(unit, totals.ts_start_min),
    last_t: (totals) => secondsInto(unit, totals.ts_start_max),
  };
}

export function pairCells(unit: Unit): Cells<PairTotals> {
  return {
    src_ip: (pair) => pair.src_ip,
    dst_ip: (pair) => pair.dst_ip,
    ...totalCells(unit),
    services: (pair) => pair.services,
  };
}

/** One item as an object, for a result that is no list. */
export function fieldsOf<Item>(item: Item, cells: Cells<Item>): Record<string, Json> {
  return Object.fromEntries(Object.entries(cells).map(([name, cell]) => [name, cell(item)]));
}
