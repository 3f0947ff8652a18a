import type { Database } from "../../../../support/database.js";
import { readSpans, unreadableTime } from "../../formats/dates.js";
import { protocolOf } from "../../formats/sql/services.js";
import type { TableFile } from "../../formats/table-file.js";
import type { Alert } from "./alert-rows.js";

const keys = ["src_ip", "dst_ip", "src_port", "dst_port"] as const;
const opposite = { src_ip: "dst_ip", dst_ip: "src_ip", src_port: "dst_port", dst_port: "src_port" };

/**
 * Seconds by which an alert may miss its flow. A source port names one connection, so clocks may
 * differ more.
 */
function slackOf({ src_port, since, until }: Alert): number {
  if (src_port !== null) return 60;
  return since === until ? 1 : 0;
}

export interface Matches {
  /** By `flow_id`: the highest score of the flow's alerts, or -Infinity. */
  scores: Float64Array;
  /** The lines of the alerts that matched no flow. */
  unmatched: number[];
}

async function loadAlerts(
  database: Database,
  file: TableFile,
  alerts: readonly Alert[],
): Promise<void> {
  const spans = await readSpans(
    database,
    alerts.flatMap(({ since, until }) => [since ?? [], until ?? []].flat()),
  );
  function secondsOf(line: number, text: string | null, end: "from" | "to"): number | null {
    if (text === null) return null;
    const span = spans.get(text);
    if (span) return span[end] / 1e6;
    throw unreadableTime(file.place(line), text);
  }
  const timed = alerts.map((alert) => {
    const [since, until] = [
      secondsOf(alert.line, alert.since, "from"),
      secondsOf(alert.line, alert.until, "to"),
    ];
    return { ...alert, since, until, slack: slackOf(alert) };
  });
  await database.run(
    `CREATE TABLE alerts AS SELECT * REPLACE (${protocolOf("protocol")} AS protocol)
    FROM (SELECT unnest(from_json($alerts, '[{"line": "BIGINT", "src_ip": "VARCHAR", "dst_ip": "VARCHAR",
      "src_port": "INTEGER", "dst_port": "INTEGER", "protocol": "VARCHAR", "since": "DOUBLE", "until": "DOUBLE",
      "slack": "DOUBLE", "score": "DOUBLE"}]'), recursive := true))`,
    { alerts: JSON.stringify(timed) },
  );
}

/**
 * One hash join for each set of keys that alerts give: "null matches anything" in one join would
 * compare all with all.
 */
function candidates(
  flows: string,
  given: readonly (typeof keys)[number][],
  reversed: boolean,
): string {
  const equal = given.map((key) => `alerts.${key} = flows.${reversed ? opposite[key] : key}`);
  const shape = keys.map((key) => `alerts.${key} IS ${given.includes(key) ? "NOT " : ""}NULL`);
  const gap =
    "greatest(0, ts_start - until, since - ts_start - coalesce(flow_duration_ms, 0) / 1000)";
  return `SELECT line, score, flow_id, ${reversed} AS reversed, ${gap} AS gap, alerts.src_port IS NOT NULL AS is_exact
    FROM alerts JOIN ${flows} AS flows ON ${equal.join(" AND ")}
    WHERE ${shape.join(" AND ")} AND coalesce(alerts.protocol = flows.protocol, true) AND ${gap} <= slack`;
}

/**
 * Lays alerts over the flows that were under way at their time. An alert on a reply has its two
 * ends the other way round.
 */
export async function matchAlerts(
  database: Database,
  file: TableFile,
  alerts: readonly Alert[],
  flows: { source: string; count: number },
): Promise<Matches> {
  await loadAlerts(database, file, alerts);
  const shapes = new Map(
    alerts
      .map((alert) => keys.filter((key) => alert[key] !== null))
      .map((given) => [given.join(), given]),
  );
  const queries = [...shapes.values()].flatMap((given) => {
    const addresses = given.filter((key) => key.endsWith("_ip")).length;
    return [false, true]
      .slice(0, addresses)
      .map((reversed) => candidates(flows.source, given, reversed));
  });
  const scores = new Float64Array(flows.count).fill(Number.NEGATIVE_INFINITY);
  if (queries.length === 0) return { scores, unmatched: alerts.map((alert) => alert.line) };

  await database.run(`CREATE TABLE matches AS FROM (${queries.join(" UNION ALL ")})
    QUALIFY rank() OVER (PARTITION BY line ORDER BY CASE WHEN is_exact THEN gap ELSE 0 END, reversed) = 1`);
  const matched = await database.rows<{ id: number; score: number }>(
    "SELECT flow_id AS id, max(score) AS score FROM matches GROUP BY ALL",
  );
  for (const { id, score } of matched) scores[id] = score;
  const unmatched = await database.rows<{ line: number }>(
    "SELECT line FROM alerts ANTI JOIN matches USING (line) ORDER BY line",
  );
  return { scores, unmatched: unmatched.map(({ line }) => line) };
}
