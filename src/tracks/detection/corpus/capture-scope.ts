import type { Page } from "../../../engine/table.js";
import { type Flow, flowColumns, serviceOf } from "../flow.js";
import type { Tables } from "./index-tables.js";
import { rankedRarities } from "./rarity-query.js";
import {
  type FlowFilter,
  type FlowScope,
  type Listing,
  mainServiceCount,
  type PairSort,
  type PairTotals,
  type Popularity,
  type Rarities,
  type ServiceTotals,
  type Totals,
} from "./scope.js";

/** The `Totals` of a group of flows. */
export const totalColumns = `count(*) AS flow_count,
  count(DISTINCT dst_ip) AS distinct_destinations, count(DISTINCT dst_port) AS distinct_dst_ports,
  sum(bytes_out) AS bytes_out, sum(bytes_in) AS bytes_in,
  sum(pkts_out) AS pkts_out, sum(pkts_in) AS pkts_in, sum((bytes_in = 0)::INTEGER) AS unanswered,
  min(ts_start) AS ts_start_min, max(ts_start) AS ts_start_max`;

const sortValues: Record<PairSort, string> = {
  flow_count: "count(*)",
  bytes_total: "coalesce(sum(bytes_out), 0) + coalesce(sum(bytes_in), 0)",
  pkts_total: "coalesce(sum(pkts_out), 0) + coalesce(sum(pkts_in), 0)",
  distinct_dst_ports: "count(DISTINCT dst_port)",
  ts_start: "0",
};

type RankedRow = Popularity &
  Pick<Flow, "protocol" | "dst_port" | "dst_ip"> & { kind: string; rank: number; total: number };

/** The flows of one capture, and what can only be asked of a whole capture. */
export interface CaptureScope extends FlowScope {
  flowsById(ids: readonly number[]): Promise<readonly Flow[]>;
  /** Ranks what a source used, or the unit, or both. With neither, it ranks the whole capture. */
  rarities(usedBy: { src_ip?: string; unit: boolean }, page: Page): Promise<Rarities>;
}

/** `ordinal` is the unit's place in the `cases` table. */
export function captureScope(tables: Tables, captureId: string, ordinal: number): CaptureScope {
  function where({ src_ip, dst_ip }: FlowFilter): {
    condition: string;
    parameters: Record<string, string>;
  } {
    const given = Object.entries({ capture_id: captureId, src_ip, dst_ip }).filter(
      (entry): entry is [string, string] => entry[1] !== undefined,
    );
    return {
      condition: given.map(([column]) => `${column} = $${column}`).join(" AND "),
      parameters: Object.fromEntries(given),
    };
  }

  function queryMatching<Row>(
    filter: FlowFilter,
    sql: (matching: string) => string,
  ): Promise<readonly Row[]> {
    const { condition, parameters } = where(filter);
    const matching = `(SELECT * FROM flows WHERE ${condition})`;
    return tables.query<Row>(["flows"], sql(matching), parameters);
  }

  async function listing<Item>(
    filter: FlowFilter,
    keys: string,
    sql: (matching: string) => string,
  ): Promise<Listing<Item>> {
    const [count] = await queryMatching<{ total: number }>(
      filter,
      (matching) => `SELECT count(*) AS total FROM (SELECT DISTINCT ${keys} FROM ${matching})`,
    );
    return { items: [...(await queryMatching<Item>(filter, sql))], total: count?.total ?? 0 };
  }

  async function rarities(
    { src_ip, unit }: { src_ip?: string; unit: boolean },
    { limit, offset }: Page,
  ): Promise<Rarities> {
    const { condition, parameters } = where({ src_ip });
    // The first row comes with every page, to give the total even when the page is empty.
    const onPage = `(rank = 1 OR rank BETWEEN ${offset + 1} AND ${offset + limit}) ORDER BY rank`;
    const fromWhere = unit ? `case_flows WHERE ordinal = ${ordinal} AND` : "flows WHERE";
    const used = `SELECT *, '' AS owner FROM ${fromWhere} ${condition}`;
    const rows = await (src_ip !== undefined && !unit
      ? tables.query<RankedRow>(
          ["services", "destinations", "rarities"],
          `SELECT * FROM rarities WHERE capture_id = $capture_id AND owner = $src_ip AND ${onPage}`,
          parameters,
        )
      : tables.query<RankedRow>(
          ["services", "destinations", ...(unit ? [] : ["flows" as const])],
          `SELECT * FROM ${rankedRarities(used)} WHERE ${onPage}`,
          parameters,
        ));
    const of = (kind: keyof Rarities): Listing<RankedRow> => {
      const ranked = rows.filter((row) => row.kind === kind);
      return { items: ranked.filter((row) => row.rank > offset), total: ranked[0]?.total ?? 0 };
    };
    return { services: of("services"), destinations: of("destinations") };
  }

  return {
    flows: (filter, page) =>
      listing(
        filter,
        "flow_id",
        (matching) => `SELECT ${flowColumns} FROM ${matching} ORDER BY flow_id ${paging(page)}`,
      ),
    async startTimes(filter) {
      const rows = await queryMatching<Pick<Flow, "ts_start">>(
        filter,
        (matching) => `SELECT ts_start FROM ${matching} ORDER BY flow_id`,
      );
      return rows.map((row) => row.ts_start);
    },
    async pairs(filter, sort, page) {
      type Row = Omit<PairTotals, "services"> & { services: Pick<Flow, "protocol" | "dst_port">[] };
      const { items, total } = await listing<Row>(filter, "src_ip, dst_ip", (matching) =>
        pairsQuery(matching, sort, page),
      );
      return {
        items: items.map((pair) => ({ ...pair, services: pair.services.map(serviceOf) })),
        total,
      };
    },
    services: (filter, page) =>
      listing<ServiceTotals>(
        filter,
        "protocol, dst_port",
        (matching) =>
          `SELECT protocol, dst_port, ${totalColumns} FROM ${matching}
           GROUP BY protocol, dst_port ORDER BY count(*) DESC, min(flow_id) ${paging(page)}`,
      ),
    async sentBy(host) {
      const { condition, parameters } = where({ src_ip: host });
      const [row] = await tables.query<Totals>(
        ["hosts"],
        `SELECT * EXCLUDE (capture_id, src_ip) FROM hosts WHERE ${condition}`,
        parameters,
      );
      return row ?? null;
    },
    async receivedBy(host) {
      const { condition, parameters } = where({ dst_ip: host });
      const [row] = await tables.query<Popularity>(
        ["destinations"],
        `SELECT flow_count, distinct_sources FROM destinations WHERE ${condition}`,
        parameters,
      );
      return row ?? { flow_count: 0, distinct_sources: 0 };
    },
    async flowsById(ids) {
      if (ids.length === 0) return [];
      const hasId = `flow_id IN (${ids.map(Number)})`;
      return queryMatching<Flow>(
        {},
        (matching) => `SELECT ${flowColumns} FROM ${matching} WHERE ${hasId}`,
      );
    },
    rarities,
  };
}

function paging({ limit, offset }: Page): string {
  return `LIMIT ${Number(limit)} OFFSET ${Number(offset)}`;
}

function pairsQuery(matching: string, sort: PairSort, page: Page): string {
  const byUse = "list({protocol: protocol, dst_port: dst_port} ORDER BY uses DESC, first_use)";
  return `WITH page AS (
      SELECT src_ip, dst_ip, ${sortValues[sort]} AS sort_value, min(flow_id) AS first_id
      FROM ${matching}
      GROUP BY src_ip, dst_ip ORDER BY sort_value DESC, first_id ${paging(page)}
    ), paged AS (SELECT * FROM ${matching} JOIN page USING (src_ip, dst_ip)),
    main AS (
      SELECT src_ip, dst_ip, ${byUse}[1:${mainServiceCount}] AS services
      FROM (SELECT src_ip, dst_ip, protocol, dst_port, count(*) AS uses, min(flow_id) AS first_use
        FROM paged GROUP BY ALL)
      GROUP BY src_ip, dst_ip
    )
    SELECT src_ip, dst_ip, ${totalColumns}, any_value(services) AS services
    FROM paged JOIN main USING (src_ip, dst_ip)
    GROUP BY src_ip, dst_ip ORDER BY any_value(sort_value) DESC, any_value(first_id)`;
}
