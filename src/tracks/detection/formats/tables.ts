import type { Table } from "../../../support/tables.js";
import type { FlowFields } from "../flow.js";
import type { FlowLabel } from "../label-names.js";

/** What a row of a file says. Times are whole microseconds. */
export interface FlowValues extends Omit<FlowFields, "ts_start" | "flow_duration_ms"> {
  start_us: number;
  duration_us: number | null;
  label: FlowLabel;
  family: string | null;
  uid: string | null;
}

/** One for every line of every file, in order, so that `rowid` gives the line's number. */
export interface FileRow extends FlowValues {
  /** The `id` of its `FilePart`. */
  part: number;
  status: "kept" | "skipped" | "rejected" | "no row";
  /** Why it was rejected. For a kept row: a `Doubt`, a space and the value in doubt. */
  note: string | null;
  capture: string | null;
  synthetic: boolean | null;
  is_snapshot: boolean;
  is_update: boolean;
  /** Stands for who reported it. */
  observer: number | null;
}

/** What can be amiss with a value of a row that is kept. */
export type Doubt = "label" | "port" | "conflict" | "duration";

/** A flow with the key of its capture. */
export interface FlowRow extends FlowValues {
  capture: string;
  /** See `originOf`. */
  origin: number;
}

/**
 * A flow as it was read. In Parquet, and in a file whose records aren't lines, `line` counts
 * records.
 */
export interface ReadFlowRow extends FlowRow {
  file: string;
  line: number;
  format: string;
  is_snapshot: boolean;
  is_update: boolean;
  /** Stands for who reported it. */
  observer: number | null;
}

export interface RejectedRow {
  file: string;
  line: number;
  reason: string;
}

export interface AddressRow {
  address: string;
}

export interface PathRow {
  part: number;
  path: string;
}

/** What each step from reading to indexing takes and gives. */
export interface FlowTables<Row extends FlowRow = FlowRow> {
  /** In no order. */
  flows: Table<Row>;
  /** Each address of the flows, once. */
  addresses: Table<AddressRow>;
  /** The files that origins point to. */
  paths: Table<PathRow>;
}

const lineBits = 40;

/**
 * SQL for an origin: one number that says where a flow came from, which is far cheaper to sort than
 * a path. It is the part's id above the line's number. An injected flow has minus the id of its
 * attack.
 */
export function originOf(part: string, line: string): string {
  return `((${part}::BIGINT << ${lineBits}) + ${line})`;
}

export function partOfOrigin(origin: string): string {
  return `(${origin} >> ${lineBits})`;
}

export function lineOfOrigin(origin: string): string {
  return `(${origin} & ${2 ** lineBits - 1})`;
}
