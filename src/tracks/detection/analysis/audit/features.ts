import { directionFinder, subnetOf } from "../../direction.js";
import { serviceOf } from "../../flow.js";
import type { FlowGroup, ProbeUnit } from "../../truth/probe-data.js";

/** One thing about a flow or its unit that shouldn't be enough to tell its label. */
export interface Feature {
  name: string;
  /** Whether a value can identify a single host. If so, it must be tested on unseen hosts. */
  identifiesHosts: boolean;
  of(group: FlowGroup, unit: ProbeUnit): string;
}

const periods = 32;

export function featuresOf(units: readonly ProbeUnit[]): Feature[] {
  const starts = Float64Array.from(units, (unit) => unit.ts_start_min).sort();
  // Each period holds equally many units, which suits an hour's capture as well as captures years
  // apart.
  const periodOfRank = (rank: number): number => Math.floor((periods * rank) / starts.length);
  const periodAt = new Map([...starts].map((start, rank) => [start, periodOfRank(rank)]));
  return [
    { name: "port", identifiesHosts: true, of: serviceOf },
    {
      name: "direction",
      identifiesHosts: false,
      of: directionFinder(units.flatMap((unit) => unit.groups)),
    },
    { name: "unit_type", identifiesHosts: false, of: (_, unit) => unit.unit_type },
    { name: "unit_size", identifiesHosts: true, of: (_, unit) => sizeBand(unit.flow_count) },
    { name: "source_address", identifiesHosts: true, of: (group) => subnetOf(group.src_ip) },
    { name: "destination_address", identifiesHosts: true, of: (group) => group.dst_ip },
    {
      name: "time",
      identifiesHosts: true,
      of: (_, unit) => `period ${periodAt.get(unit.ts_start_min)}`,
    },
    { name: "capture", identifiesHosts: true, of: (_, unit) => unit.capture_id },
  ];
}

function sizeBand(flows: number): string {
  const least = 2 ** Math.floor(Math.log2(flows));
  return `${least} to ${2 * least - 1} flows`;
}
