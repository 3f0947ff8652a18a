import { type Page, pageOf } from "../../../engine/table.js";
import { countBy, groupBy } from "../../../support/collections.js";
import { type Flow, serviceOf } from "../flow.js";
import {
  type FlowFilter,
  type FlowScope,
  type Listing,
  mainServiceCount,
  type PairSort,
  type Totals,
} from "./scope.js";

type Group = [Flow, ...Flow[]];

const sortValues: Record<PairSort, (flows: Group) => number> = {
  flow_count: (flows) => flows.length,
  bytes_total: (flows) => (total(flows, "bytes_out") ?? 0) + (total(flows, "bytes_in") ?? 0),
  pkts_total: (flows) => (total(flows, "pkts_out") ?? 0) + (total(flows, "pkts_in") ?? 0),
  distinct_dst_ports: distinctPorts,
  ts_start: () => 0,
};

/**
 * A scope over a few flows in time order, such as one unit's, for which a query would take longer
 * than a loop.
 */
export function memoryScope(all: readonly Flow[]): FlowScope {
  const matching = ({ src_ip, dst_ip }: FlowFilter): Flow[] =>
    all.filter((flow) => {
      if (src_ip !== undefined && flow.src_ip !== src_ip) return false;
      return dst_ip === undefined || flow.dst_ip === dst_ip;
    });

  return {
    async flows(filter, page) {
      const flows = matching(filter);
      return { items: pageOf(flows, page), total: flows.length };
    },
    startTimes: async (filter) => matching(filter).map((flow) => flow.ts_start),
    pairs: async (filter, sort, page) =>
      largestGroups(
        matching(filter),
        (flow) => `${flow.src_ip}\n${flow.dst_ip}`,
        sort,
        page,
        (flows) => ({
          src_ip: flows[0].src_ip,
          dst_ip: flows[0].dst_ip,
          ...totalsOf(flows),
          services: mainServices(flows),
        }),
      ),
    services: async (filter, page) =>
      largestGroups(matching(filter), serviceOf, "flow_count", page, (flows) => ({
        protocol: flows[0].protocol,
        dst_port: flows[0].dst_port,
        ...totalsOf(flows),
      })),
    async sentBy(host) {
      const flows = matching({ src_ip: host });
      return flows.length > 0 ? totalsOf(flows as Group) : null;
    },
    async receivedBy(host) {
      const flows = matching({ dst_ip: host });
      return {
        flow_count: flows.length,
        distinct_sources: new Set(flows.map((flow) => flow.src_ip)).size,
      };
    },
  };
}

/** Groups come in order of first appearance and the sort is stable, which settles ties. */
function largestGroups<Item>(
  flows: Flow[],
  keyOf: (flow: Flow) => string,
  sort: PairSort,
  page: Page,
  describe: (flows: Group) => Item,
): Listing<Item> {
  const groups = ([...groupBy(flows, keyOf).values()] as Group[]).map((group) => ({
    group,
    value: sortValues[sort](group),
  }));
  groups.sort((a, b) => b.value - a.value);
  return { items: pageOf(groups, page).map(({ group }) => describe(group)), total: groups.length };
}

function totalsOf(flows: Group): Totals {
  const bytesIn = total(flows, "bytes_in");
  return {
    flow_count: flows.length,
    distinct_destinations: new Set(flows.map((flow) => flow.dst_ip)).size,
    distinct_dst_ports: distinctPorts(flows),
    bytes_out: total(flows, "bytes_out"),
    bytes_in: bytesIn,
    pkts_out: total(flows, "pkts_out"),
    pkts_in: total(flows, "pkts_in"),
    unanswered: bytesIn === null ? null : flows.filter((flow) => flow.bytes_in === 0).length,
    ts_start_min: flows[0].ts_start,
    ts_start_max: (flows.at(-1) ?? flows[0]).ts_start,
  };
}

type SummedField = "bytes_out" | "bytes_in" | "pkts_out" | "pkts_in";

function total(flows: Group, field: SummedField): number | null {
  let known: number | null = null;
  for (const flow of flows) {
    const value = flow[field];
    if (value !== null) known = (known ?? 0) + value;
  }
  return known;
}

function distinctPorts(flows: Group): number {
  const ports = new Set(flows.map((flow) => flow.dst_port));
  return ports.size - (ports.has(null) ? 1 : 0);
}

function mainServices(flows: Group): string[] {
  const counts = [...countBy(flows, serviceOf)].sort(([, a], [, b]) => b - a);
  return counts.slice(0, mainServiceCount).map(([service]) => service);
}
