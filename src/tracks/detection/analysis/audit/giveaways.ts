import { groupBy } from "../../../../support/collections.js";
import { type Database, withDatabase } from "../../../../support/database.js";
import { createInjectedAndRealView } from "../../truth/labelled-flows.js";
import { crossValidate, type Example } from "./look-up-table.js";

/** How well one feature separates injected flows from the real flows of the same hosts. */
export type Giveaway = {
  feature: string;
  /** An attack may behave unlike its host, but its flows must be formatted like the host's. */
  kind: "formatting" | "behaviour";
  /** With both sides weighing the same, and whole attacks held out. */
  mcc: number | null;
  /**
   * For formatting only: the mean share of an attack's flows with a value that no real flow of its
   * protocol has.
   */
  unseen_share: number | null;
  commonest_unseen_value: string | null;
};

const folds = 5;
/** With fewer real flows of a protocol, ordinary values would look unseen too. */
const enoughRealFlows = 30;

const precisionOf = (micros: string): string => `CASE WHEN ${micros} % 1000000 = 0 THEN 'seconds'
  WHEN ${micros} % 1000 = 0 THEN 'milliseconds' WHEN ${micros} IS NOT NULL THEN 'microseconds' END`;
const band = (value: string): string => `floor(log2(1 + ${value}))::INTEGER`;
const nullable = [
  "protocol",
  "src_port",
  "dst_port",
  "bytes_in",
  "bytes_out",
  "pkts_in",
  "pkts_out",
  "tcp_flags",
  "flow_duration_ms",
];
const nullFields = nullable.map((field) => `CASE WHEN ${field} IS NULL THEN '${field}' END`);
const isSinglePrecision = "abs((flow_duration_ms / 1e3)::FLOAT::DOUBLE * 1e6 - duration_us) <= 0.51";
const packetBytes = "(bytes_out + coalesce(bytes_in, 0)) / (pkts_out + coalesce(pkts_in, 0))";
const parity = (value: string): string => `['even', 'odd'][${value} % 2 + 1]`;
const reserved = String.raw`^(198\.1[89]\.|192\.0\.2\.|198\.51\.100\.|203\.0\.113\.|2001:db8:)`;

/** SQL for each feature's value, which is null where it doesn't apply. */
const features: Record<Giveaway["kind"], Record<string, string>> = {
  formatting: {
    time_precision: precisionOf("round(ts_start * 1e6)::BIGINT"),
    duration_precision: precisionOf("nullif(duration_us, 0)"),
    duration_rounding: `CASE WHEN duration_us > 32e6
      THEN if(${isSinglePrecision}, 'single precision', 'double precision') END`,
    null_fields: `concat_ws(' ', 'null:', ${nullFields.join(", ")})`,
    flags: "tcp_flags",
    sampling_rate: "sampling_rate",
    source_port: `${parity("src_port")} || ', from ' || src_port // 8192 * 8192`,
    packet_counts: parity("pkts_out"),
    header_bytes: `CASE WHEN ${packetBytes} < 28 THEN 'under 28 a packet'
      WHEN ${packetBytes} < 54 THEN 'under 54 a packet' ELSE 'more' END`,
    active_hours: "if(is_active, 'while its host is active', 'while its host is silent')",
    address_range: `CASE WHEN regexp_matches(dst_ip, '${reserved}')
      THEN 'reserved for tests' ELSE 'in use' END`,
  },
  behaviour: {
    protocol: "protocol",
    port: "concat_ws('/', protocol, dst_port)",
    destination_address: "dst_ip",
    bytes_out: band("bytes_out"),
    bytes_in: band("bytes_in"),
    packets: band("pkts_out"),
    duration: band("coalesce(flow_duration_ms, 0)"),
  },
};

/**
 * Makes `compared`: the real flows of captures with attacks, and the attacks' own.
 * Each attack weighs 1.
 */
async function loadFlows(database: Database, indexPath: string): Promise<void> {
  await createInjectedAndRealView(database, indexPath);
  await database.run(`
    CREATE TABLE attacks AS
    SELECT capture_id, src_ip, attack, 1 / count(*) AS weight
    FROM known WHERE attack IS NOT NULL GROUP BY ALL;

    CREATE TABLE compared AS
    SELECT *, coalesce(attack, flow_id) % ${folds} AS fold,
      (capture_id, src_ip) IN (SELECT (capture_id, src_ip) FROM attacks) AS is_attacked,
      bool_or(attack IS NULL)
        OVER (PARTITION BY capture_id, src_ip, floor(ts_start / 3600)) AS is_active
    FROM known SEMI JOIN attacks USING (capture_id)
    LEFT JOIN (SELECT attack, weight FROM attacks) USING (attack)`);
}

/**
 * A host's real flows weigh as much as its attacks.
 * Formatting is compared within one protocol, since the choice of protocol is behaviour.
 */
async function measureGiveaway(
  database: Database,
  feature: string,
  kind: Giveaway["kind"],
  sql: string,
): Promise<Giveaway> {
  const peers = kind === "formatting" ? "protocol" : "NULL";
  const valued = `SELECT *, ${peers} AS peers, (${sql})::VARCHAR AS value
    FROM compared WHERE value IS NOT NULL`;
  const parts = await database.rows<Example["parts"][number] & { fold: number }>(`
    SELECT fold, value, round(sum(injected), 9) AS positive, round(sum(real * share), 9) AS negative
    FROM (SELECT fold, value, coalesce(sum(weight), 0) AS injected,
        count(*) - count(attack) AS real,
        sum(injected) OVER host / nullif(sum(real) OVER host, 0) AS share
      FROM (${valued} AND is_attacked) GROUP BY capture_id, src_ip, peers, fold, value
      WINDOW host AS (PARTITION BY capture_id, src_ip, peers))
    WHERE share > 0 GROUP BY ALL HAVING positive + negative > 0 ORDER BY ALL`);
  const examples = [...groupBy(parts, ({ fold }) => fold)].map(([fold, own]) => ({
    fold,
    parts: own,
    positive: 0,
    negative: 0,
  }));
  const found = {
    feature,
    kind,
    mcc: crossValidate(examples).flows,
    unseen_share: null,
    commonest_unseen_value: null,
  };
  if (kind === "behaviour") return found;
  const byValue = `
    SELECT peers, value, round(coalesce(sum(weight), 0), 9) AS injected,
      count(*) - count(attack) AS real
    FROM (${valued}) GROUP BY capture_id, peers, value
    QUALIFY sum(real) OVER (PARTITION BY capture_id, peers) >= ${enoughRealFlows}`;
  const unseenWeight = "sum(CASE WHEN real = 0 THEN injected ELSE 0 END)";
  type Unseen = Pick<Giveaway, "unseen_share" | "commonest_unseen_value">;
  const [unseen] = await database.rows<Unseen>(`
    SELECT round(${unseenWeight} / (SELECT count(*) FROM attacks), 6) AS unseen_share,
      first(concat_ws(' ', peers, value) ORDER BY injected DESC, peers, value)
        FILTER (real = 0) AS commonest_unseen_value
    FROM (${byValue})`);
  return { ...found, ...unseen };
}

/** For an index with injected attacks. */
export function findGiveaways(indexPath: string): Promise<Giveaway[]> {
  return withDatabase(async (database) => {
    await loadFlows(database, indexPath);
    const giveaways: Giveaway[] = [];
    for (const kind of ["formatting", "behaviour"] as const) {
      for (const [feature, sql] of Object.entries(features[kind])) {
        giveaways.push(await measureGiveaway(database, feature, kind, sql));
      }
    }
    return giveaways;
  });
}
