import type { Database } from "../../../support/database.js";
import { Random } from "../../../support/random.js";
import type { FlowLabel } from "../label-names.js";
import { type CodedFlows, numberColumns } from "./coded-flows.js";

/** Stands for the visible fields of a capture's flows that have one label. */
export interface Digest {
  capture: string;
  label: FlowLabel;
  flows: number;
  digest: string;
}

/** 56 bits of the MD5 of some text. */
function textDigest(text: string): string {
  return `(md5_number_lower(${text}) >> 8)::BIGINT`;
}

/**
 * Each number is cut into two 27-bit halves, and each half has a 31-bit weight of its own: the sum
 * fits 63 bits.
 */
function weightedNumbers(): string {
  const random = new Random("flow digest");
  const weight = (): number => random.int(2 ** 30, 2 ** 31 - 1);
  // Times may lie a day before the epoch, and null must differ from 0.
  const numbers = [
    "(start_us + 86400000000)",
    ...numberColumns.map((column) => `coalesce(${column}::BIGINT + 1, 0)`),
  ];
  return numbers
    .map((value) => `(${value} >> 27) * ${weight()} + (${value} & 134217727) * ${weight()}`)
    .join(" + ");
}

/** Not linear, so that values which move between flows change the sum. */
function mixed(value: string): string {
  return `xor(${value}, xor(${value} >> 32, 1540483477) * xor(${value} & 4294967295, 2654435769))`;
}

/**
 * Sums a 63-bit hash of each flow. A sum is the same in any order and on any number of threads, and
 * plain arithmetic is the same in any version of DuckDB. An MD5 of each row would be a quarter of a
 * build's time. The hash tells data sets apart: it is no defence against one that was made to
 * collide.
 */
export function digestFlows(
  database: Database,
  { flows, kinds, addresses }: CodedFlows,
): Promise<Digest[]> {
  const kindText = "concat(protocol, chr(31), tcp_flags, chr(31), sampling_rate)";
  return database.rows(`
    WITH texts AS MATERIALIZED (SELECT id, ${textDigest("address")} AS digest FROM ${addresses}),
      rows AS (
        SELECT kind, ${weightedNumbers()} + source.digest * 3 + destination.digest + kinds.digest AS first
        FROM ${flows} JOIN texts AS source ON src = source.id JOIN texts AS destination ON dst = destination.id
          JOIN (SELECT kind, ${textDigest(kindText)} AS digest FROM ${kinds}) AS kinds USING (kind)),
      sums AS (
        SELECT kind, count(*) AS flows, sum(${mixed("second")}) AS digest
        FROM (SELECT kind, ${mixed("first")} AS second FROM rows) GROUP BY kind)
    SELECT capture, label::VARCHAR AS label, sum(flows) AS flows, sum(digest)::VARCHAR AS digest
    FROM sums JOIN ${kinds} AS kinds USING (kind) GROUP BY capture, kinds.label ORDER BY capture, label`);
}
