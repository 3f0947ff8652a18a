/**
 * Ranks the services and the destinations of some flows by their popularity in the whole capture,
 * the rarest first. `used` selects the flows, with an `owner` column: each owner gets a ranking of
 * its own.
 */
export function rankedRarities(used: string): string {
  const ranked = (kind: "services" | "destinations", keys: string[]): string => {
    const isSame = keys.map((key) => `used.${key} IS NOT DISTINCT FROM ${kind}.${key}`);
    return `SELECT used.capture_id, owner, '${kind}' AS kind, ${keys.map((key) => `used.${key}`)},
        flow_count, distinct_sources,
        row_number() OVER (owners ORDER BY distinct_sources, flow_count, first_id) AS rank,
        count(*) OVER owners AS total
      FROM (SELECT capture_id, owner, ${keys}, min(flow_id) AS first_id
        FROM (${used}) GROUP BY ALL) AS used
      JOIN ${kind} ON used.capture_id = ${kind}.capture_id AND ${isSame.join(" AND ")}
      WINDOW owners AS (PARTITION BY used.capture_id, owner)`;
  };
  const services = ranked("services", ["protocol", "dst_port"]);
  const destinations = ranked("destinations", ["dst_ip"]);
  return `(${services} UNION ALL BY NAME ${destinations})`;
}
