import type { Database } from "../../../../support/database.js";
import type { Table } from "../../../../support/tables.js";
import type { SensorLimit } from "../../sensor-limits.js";
import { partOfOrigin, type ReadFlowRow } from "../tables.js";
import type { FilePart } from "./load.js";

/** The limits of each capture that has any, by its key. */
export type SensorLimits = Map<string, SensorLimit[]>;

export async function findSensorLimits(
  database: Database,
  flows: Table<ReadFlowRow>,
  parts: FilePart[],
): Promise<SensorLimits> {
  const withTotals = parts.filter(
    ({ plan }) => plan.source.cells.bytes_total && !plan.source.cells.bytes_out,
  );
  const withoutAck = parts.filter(({ format }) => format.lacksAckFlags);
  if (withTotals.length + withoutAck.length === 0) return new Map();

  const isOf = (some: FilePart[]): string =>
    some.length > 0
      ? `${partOfOrigin("origin")} IN (${some.map(({ id }) => id).join(", ")})`
      : "false";
  const isTotal = `${isOf(withTotals)} AND bytes_in IS NULL`;
  const captures = await database.rows<{ capture: string } & Record<SensorLimit, boolean>>(`
    SELECT capture, bool_and(${isTotal}) AS totals_only, bool_or(${isTotal}) AND NOT totals_only AS some_totals,
      bool_or(${isOf(withoutAck)} AND tcp_flags IS NOT NULL) AS no_ack_flags
    FROM ${flows} GROUP BY capture`);
  const limited = captures.map(({ capture, ...found }) => {
    const limits = (Object.keys(found) as SensorLimit[]).filter((limit) => found[limit]);
    return [capture, limits] as const;
  });
  return new Map(limited.filter(([, limits]) => limits.length > 0));
}
