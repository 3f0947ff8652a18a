import type { Database } from "../../../../support/database.js";
import { createInjectedAndRealView } from "../../truth/labelled-flows.js";

const folds = 5;

/**
 * Makes `compared`: the real flows of captures with attacks, and the attacks' malicious flows.
 * Each attack weighs 1. The lookups of attacks count only in what came before a flow.
 */
export async function loadComparedFlows(database: Database, indexPath: string): Promise<void> {
  await createInjectedAndRealView(database, indexPath);
  await database.run(`
    CREATE TABLE attacks AS
    SELECT capture_id, src_ip, attack, 1 / count(*) AS weight
    FROM known WHERE attack IS NOT NULL AND is_compared GROUP BY ALL;

    CREATE TABLE sequences AS
    SELECT flow_id,
      ts_start - lag(ts_start) OVER by_host AS since_flow,
      ts_start - lag(ts_start) OVER by_destination AS since_destination,
      ts_start - max(ts_start) FILTER (dst_port = 53) OVER until_now AS since_lookup,
      lag(concat_ws('/', protocol, dst_port)) OVER by_host AS previous_service,
      src_port - lag(src_port) OVER by_protocol AS port_step
    FROM known SEMI JOIN attacks USING (capture_id, src_ip)
    WINDOW by_host AS (PARTITION BY capture_id, src_ip ORDER BY ts_start, flow_id),
      by_destination AS (PARTITION BY capture_id, src_ip, dst_ip ORDER BY ts_start, flow_id),
      by_protocol AS (PARTITION BY capture_id, src_ip, protocol ORDER BY ts_start, flow_id),
      until_now AS (PARTITION BY capture_id, src_ip ORDER BY ts_start);

    CREATE TABLE compared AS
    SELECT *, coalesce(attack, flow_id) % ${folds} AS fold,
      (capture_id, src_ip) IN (SELECT (capture_id, src_ip) FROM attacks) AS is_attacked,
      bool_or(attack IS NULL)
        OVER (PARTITION BY capture_id, src_ip, floor(ts_start / 3600)) AS is_active
    FROM known SEMI JOIN attacks USING (capture_id)
    LEFT JOIN (SELECT attack, weight FROM attacks) USING (attack)
    LEFT JOIN sequences USING (flow_id)
    WHERE is_compared`);
}
