import type { Parameters } from "../../../support/database.js";
import { totalColumns } from "./capture-scope.js";
import type { Tables } from "./index-tables.js";
import { rankedRarities } from "./rarity-query.js";

/**
 * A capture's tables as they would have stood at a moment: without the flows that began later, and
 * with the rollups worked out from the rest. Queries needn't know, because these take the names of
 * the real tables.
 */
export function pastTables(tables: Tables, captureId: string, until: number): Tables {
  const popularity = `count(*) AS flow_count, count(DISTINCT src_ip) AS distinct_sources
    FROM flows GROUP BY ALL`;
  const past = `WITH flows AS NOT MATERIALIZED (
      FROM main.flows WHERE capture_id = $past_capture AND ts_start <= $until),
    hosts AS (SELECT capture_id, src_ip, ${totalColumns} FROM flows GROUP BY capture_id, src_ip),
    destinations AS (SELECT capture_id, dst_ip, ${popularity}),
    services AS (SELECT capture_id, protocol, dst_port, ${popularity}),
    rarities AS (FROM ${rankedRarities("SELECT *, src_ip AS owner FROM flows")})`;
  return {
    query: <Row>(_needed: unknown, sql: string, parameters: Parameters) =>
      tables.query<Row>(["flows"], `${past} FROM (${sql})`, {
        ...parameters,
        past_capture: captureId,
        until,
      }),
  };
}
