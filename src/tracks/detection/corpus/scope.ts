import type { Page } from "../../../engine/table.js";
import type { Flow } from "../flow.js";

export interface FlowFilter {
  src_ip?: string;
  dst_ip?: string;
}

export interface Listing<Item> {
  items: Item[];
  /** Of all pages together. */
  total: number;
}

/** What a set of flows adds up to. A sum is null if no flow has the field. */
export interface Totals {
  flow_count: number;
  distinct_destinations: number;
  distinct_dst_ports: number;
  bytes_out: number | null;
  bytes_in: number | null;
  pkts_out: number | null;
  pkts_in: number | null;
  /** Flows to which no byte came back. */
  unanswered: number | null;
  ts_start_min: number;
  ts_start_max: number;
}

export type PairTotals = Totals & Pick<Flow, "src_ip" | "dst_ip"> & { services: string[] };
export type ServiceTotals = Totals & Pick<Flow, "protocol" | "dst_port">;

export const pairSorts = [
  "flow_count",
  "bytes_total",
  "pkts_total",
  "distinct_dst_ports",
  "ts_start",
] as const;
export type PairSort = (typeof pairSorts)[number];

/** How many of a pair's services are named. */
export const mainServiceCount = 3;

/**
 * The flows that a tool call ranges over: one unit's, or its capture's. Ties go to whatever was
 * seen first, never to an address, so that masking addresses changes no order.
 */
export interface FlowScope {
  /** In time order. */
  flows(filter: FlowFilter, page: Page): Promise<Listing<Flow>>;
  startTimes(filter: FlowFilter): Promise<number[]>;
  /** Largest first, but earliest first for `ts_start`. */
  pairs(filter: FlowFilter, sort: PairSort, page: Page): Promise<Listing<PairTotals>>;
  /** Most flows first. */
  services(filter: FlowFilter, page: Page): Promise<Listing<ServiceTotals>>;
  /** What a host sent, or null if it sent nothing. */
  sentBy(host: string): Promise<Totals | null>;
  receivedBy(host: string): Promise<Popularity>;
}

export interface Popularity {
  flow_count: number;
  distinct_sources: number;
}

/** Services and destinations, each with its popularity in the whole capture, the rarest first. */
export interface Rarities {
  services: Listing<Popularity & Pick<Flow, "protocol" | "dst_port">>;
  destinations: Listing<Popularity & Pick<Flow, "dst_ip">>;
}
