import { unique } from "../../../../support/collections.js";
import type { Database } from "../../../../support/database.js";
import { type Conversation, type Side, sideFinder } from "../../direction.js";
import type { TimeWindow } from "../../synthetic/host.js";
import { webPorts } from "../../usual-services.js";
import { isCall, type LoggedFlow, loggedColumns, scrambled } from "./logged-flow.js";

/** A source in a capture, as the files of one format have it. */
export interface RealHost {
  capture: string;
  format: string;
  src_ip: string;
  /** The benign flows that it began. */
  calls: number;
  first_us: number;
  is_infected: boolean;
}

export type NearbyFlow = LoggedFlow & { is_call: boolean; has_reply: boolean };

export interface Network {
  sideOf(address: string): Side;
  /** The busiest addresses of each side. Those inside have all sent something. */
  inside: string[];
  outside: string[];
  /** Some flows of each protocol and each value of the flags. */
  examples: LoggedFlow[];
}

const columns = loggedColumns.join(", ");
const mostPairs = 5000;
const mostHabitFlows = 20_000;

/** Queries a view like `flows` for what an attack must imitate. */
export class RealNetwork {
  private readonly database: Database;
  private readonly flows: string;
  private readonly networks = new Map<string, Promise<Network>>();

  constructor(database: Database, flows: string) {
    this.database = database;
    this.flows = flows;
  }

  /** The sources whose calls mostly have a label, so that their units can be scored. */
  hosts(): Promise<RealHost[]> {
    return this.database.rows(`
      SELECT capture, format, src_ip, count(*) FILTER (label = 'benign' AND ${isCall}) AS calls, min(start_us) AS first_us,
        bool_or(bool_or(label IN ('malicious', 'infected'))) OVER (PARTITION BY capture, src_ip) AS is_infected
      FROM ${this.flows} GROUP BY capture, format, src_ip
      QUALIFY calls > 0 AND count(*) FILTER (label IN ('unlabelled', 'infected')) * 2 < count(*)
        AND row_number() OVER (PARTITION BY capture, src_ip ORDER BY calls DESC, format) = 1
      ORDER BY calls DESC, src_ip, first_us`);
  }

  networkOf({ capture, format }: RealHost): Promise<Network> {
    const key = JSON.stringify([capture, format]);
    const network = this.networks.get(key) ?? this.survey(capture, format);
    this.networks.set(key, network);
    return network;
  }

  /** Copies these hosts' flows for the methods below, which take a host by its place in the list. */
  async selectHosts(hosts: readonly RealHost[]): Promise<void> {
    await this.database.run(
      `CREATE TABLE chosen AS SELECT unnest(from_json($hosts,
        '[{"host": "INTEGER", "capture": "VARCHAR", "format": "VARCHAR", "src_ip": "VARCHAR"}]'), recursive := true)`,
      { hosts: JSON.stringify(hosts.map((host, place) => ({ ...host, host: place }))) },
    );
    await this.database.run(`CREATE TABLE own_flows AS
      WITH replies AS (SELECT DISTINCT host, flows.src_ip AS dst_ip, dst_port AS src_port, src_port AS dst_port
        FROM ${this.flows} AS flows JOIN chosen ON flows.capture = chosen.capture AND dst_ip = chosen.src_ip)
      SELECT own.*, replies.host IS NOT NULL AS has_reply
      FROM (SELECT host, ${columns}, ${isCall} AS is_call FROM ${this.flows} JOIN chosen USING (capture, format, src_ip)
        WHERE label = 'benign') AS own LEFT JOIN replies USING (host, dst_ip, src_port, dst_port)
      ORDER BY host, start_us`);
  }

  /** The first and last flow of each minute in which the host sent any, in epoch seconds. */
  activeMinutes(host: number): Promise<TimeWindow[]> {
    return this.database.rows(`SELECT min(start_us) / 1e6 AS start, max(start_us) / 1e6 AS "end" FROM own_flows
      WHERE host = ${host} GROUP BY start_us // 60000000 ORDER BY start`);
  }

  /** The host's flows in and near a window, in time order. */
  flowsNear(host: number, { start, end }: TimeWindow, limit: number): Promise<NearbyFlow[]> {
    const distance = `greatest(0, ${Math.round(start * 1e6)} - start_us, start_us - ${Math.round(end * 1e6)})`;
    return this.database.rows(`FROM (SELECT * EXCLUDE (host) FROM own_flows WHERE host = ${host}
      ORDER BY ${distance}, start_us % 9973, ${columns} LIMIT ${limit}) ORDER BY ${columns}`);
  }

  /** The host's first name lookups and web connections. */
  lookupsAndWebCalls(host: number): Promise<LoggedFlow[]> {
    return this.database.rows(`SELECT ${columns} FROM own_flows
      WHERE host = ${host} AND dst_port IN (53, ${webPorts.join(", ")})
      ORDER BY ${columns} LIMIT ${mostHabitFlows}`);
  }

  async close(): Promise<void> {
    await this.database.run("DROP TABLE IF EXISTS own_flows; DROP TABLE IF EXISTS chosen");
  }

  private async survey(capture: string, format: string): Promise<Network> {
    const own = `${this.flows} WHERE capture = $capture AND format = $format`;
    const pairs = await this.database.rows<Conversation & { answered: boolean }>(
      `SELECT '' AS capture_id, src_ip, dst_ip, count(*) AS flows, coalesce(bool_or(bytes_in > 0), false) AS answered
       FROM ${own} AND label <> 'malicious' GROUP BY ALL ORDER BY flows DESC, src_ip, dst_ip LIMIT ${mostPairs}`,
      { capture, format },
    );
    const examples = await this.database.rows<LoggedFlow>(
      `FROM (SELECT ${columns} FROM ${own}
         QUALIFY row_number() OVER (PARTITION BY protocol, tcp_flags ORDER BY ${scrambled}) <= 10 + sqrt(count(*) OVER (PARTITION BY protocol, tcp_flags)))
       ORDER BY ${scrambled} LIMIT 3000`,
      { capture, format },
    );
    const side = sideFinder(pairs);
    const sideOf = (address: string): Side => side("", address);
    const live = unique(
      pairs.flatMap((pair) => (pair.answered ? [pair.src_ip, pair.dst_ip] : [pair.src_ip])),
    );
    return {
      sideOf,
      inside: live.filter((address) => sideOf(address) === "inside").slice(0, 250),
      outside: unique(pairs.map((pair) => pair.dst_ip))
        .filter((address) => sideOf(address) === "outside")
        .slice(0, 500),
      examples,
    };
  }
}
