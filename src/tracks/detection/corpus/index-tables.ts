import { existsSync } from "node:fs";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import { type Database, type Parameters, parquetSource } from "../../../support/database.js";
import { messageOf, UserError } from "../../../support/errors.js";
import { indexFiles } from "./layout.js";
import { rankedRarities } from "./rarity-query.js";

type TableName = "flows" | "hosts" | "destinations" | "services" | "rarities";

/**
 * Sorted as they are looked up, so that DuckDB can skip all but a block or two of a table of any
 * size.
 */
const orders: Record<TableName, string> = {
  flows: "capture_id, src_ip, flow_id",
  hosts: "capture_id, src_ip",
  destinations: "capture_id, dst_ip",
  services: "capture_id",
  rarities: "capture_id, owner, rank",
};

const mostCachedRows = 20_000;

/** The part of `IndexTables` that a scope uses. */
export type Tables = Pick<IndexTables, "query">;

/**
 * The label-free files of an index as tables.
 * Each is loaded when it is first asked for: a look-up in Parquet is 20 times slower.
 */
export class IndexTables {
  readonly database: Database;
  private readonly path: string;
  private readonly loads = new Map<TableName, Promise<void>>();
  /** Queries about a host repeat for every persona, and for every unit of that host. */
  private readonly cache = new LRUCache<string, unknown[]>({
    maxSize: mostCachedRows,
    sizeCalculation: (rows) => rows.length + 1,
  });

  constructor(database: Database, path: string) {
    this.database = database;
    this.path = path;
  }

  file(name: string): string {
    if (!existsSync(join(this.path, name))) throw this.damaged(`${name} is missing`);
    return parquetSource(join(this.path, name));
  }

  /** Runs a statement that reads the index's files. */
  async read<Row>(sql: string, parameters?: Parameters): Promise<Row[]> {
    try {
      return await this.database.rows<Row>(sql, parameters);
    } catch (error) {
      const [cause = ""] = messageOf(error).split("\n");
      throw /^(IO|Invalid Input|Invalid) Error/.test(cause) ? this.damaged(cause) : error;
    }
  }

  /**
   * `tables` are loaded first, in their order.
   * The rows are shared between callers, who must not change them.
   */
  async query<Row>(
    tables: readonly TableName[],
    sql: string,
    parameters: Parameters,
  ): Promise<readonly Row[]> {
    const key = JSON.stringify([sql, parameters]);
    const known = this.cache.get(key);
    if (known) return known as Row[];
    for (const table of tables) await this.load(table);
    const rows = await this.database.rows<Row>(sql, parameters);
    this.cache.set(key, rows);
    return rows;
  }

  private async load(table: TableName): Promise<void> {
    if (!this.loads.has(table)) {
      const inUse = (name: string): string =>
        `FROM ${this.file(name)} WHERE capture_id IN (SELECT capture_id FROM cases)`;
      // Ranking every source at once costs less than ranking a few dozen one by one.
      const source =
        table === "rarities"
          ? `FROM ${rankedRarities(`SELECT *, src_ip AS owner ${inUse(indexFiles.flows)}`)}`
          : inUse(indexFiles[table]);
      const sql = `CREATE TABLE ${table} AS SELECT * ${source} ORDER BY ${orders[table]}`;
      this.loads.set(
        table,
        this.read(sql).then(() => undefined),
      );
    }
    await this.loads.get(table);
  }

  private damaged(cause: string): UserError {
    return new UserError(
      `The index in ${this.path} is damaged (${cause}): make it again with "socbench build-index --rebuild".`,
    );
  }
}
