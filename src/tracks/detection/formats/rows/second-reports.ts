import type { Database } from "../../../../support/database.js";
import { createTable, createView, type Table } from "../../../../support/tables.js";
import type { FlowFormat } from "../format.js";
import type { ReadFlowRow } from "../tables.js";
import { countByPart, isOfFormat, type JoinedFlows } from "./repeats.js";

/** Clouds log in windows of up to a minute, which two machines don't begin together. */
const slackMicroseconds = 60e6;

/**
 * Of those that logged traffic between two ports, the one that counted most is believed while it
 * was logging.
 */
function fromOtherObservers(flows: Table<ReadFlowRow>, formats: readonly FlowFormat[]): string {
  const inTime = "PARTITION BY ends ORDER BY start_us, origin";
  const lastEnd = `max(CASE WHEN is_chosen THEN end_us END) OVER (${inTime} ROWS UNBOUNDED PRECEDING)`;
  const nextStart = `min(CASE WHEN is_chosen THEN start_us END)
    OVER (${inTime} ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING)`;
  return `WITH reports AS (
      SELECT origin, observer, start_us, start_us + coalesce(duration_us, 0) AS end_us,
        coalesce(bytes_out, 0) + coalesce(bytes_in, 0) AS bytes,
        md5_number(concat_ws(' ', capture, format, protocol, src_ip, src_port, dst_ip, dst_port)) AS ends
      FROM ${flows} WHERE ${isOfFormat(formats)} AND observer IS NOT NULL),
    totals AS (SELECT ends, observer, sum(bytes) AS bytes FROM reports GROUP BY ALL),
    choices AS (
      SELECT ends, first(observer ORDER BY bytes DESC, observer) AS chosen FROM totals
      GROUP BY ends HAVING count(*) > 1)
    SELECT origin FROM (SELECT *, observer = chosen AS is_chosen FROM reports JOIN choices USING (ends))
    QUALIFY NOT is_chosen
      AND (${lastEnd} >= start_us - ${slackMicroseconds} OR ${nextStart} <= end_us + ${slackMicroseconds})`;
}

/**
 * Rows of one direction whose connection also has a row of both, as Suricata's `netflow` beside its
 * `flow`.
 */
function halvesOfWholes(flows: Table<ReadFlowRow>, formats: readonly FlowFormat[]): string {
  const rows = (isWhole: boolean): string => `(
    SELECT origin, capture, format, uid, least(src_ip, dst_ip) AS one_end, greatest(src_ip, dst_ip) AS other_end
    FROM ${flows}
    WHERE ${isOfFormat(formats)} AND uid IS NOT NULL AND (coalesce(bytes_in, pkts_in) IS NOT NULL) = ${isWhole})`;
  return `SELECT origin FROM ${rows(false)} SEMI JOIN ${rows(true)} USING (capture, format, uid, one_end, other_end)`;
}

/** Drops the rows that report traffic which another row has reported already. */
export async function dropSecondReports(
  database: Database,
  flows: Table<ReadFlowRow>,
  formats: readonly FlowFormat[],
): Promise<JoinedFlows> {
  const observed = formats.filter((format) => format.observer);
  const oneWay = formats.filter((format) => format.oneWay);
  const queries = [
    ...(observed.length > 0 ? [fromOtherObservers(flows, observed)] : []),
    ...(oneWay.length > 0 ? [halvesOfWholes(flows, oneWay)] : []),
  ];
  if (queries.length === 0) return { flows, joined: new Map() };
  const query = queries.map((part) => `(${part})`).join(" UNION ");
  const seconds = await createTable<{ origin: number }>(database, "second_reports", query);
  const joined = await countByPart(database, seconds);
  if (joined.size === 0) return { flows, joined };
  const firsts = `FROM ${flows} ANTI JOIN ${seconds} USING (origin)`;
  return { flows: await createView(database, "first_reports", firsts), joined };
}
