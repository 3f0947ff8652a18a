import { type Database, sqlText } from "../../../../support/database.js";
import { type ColumnTypes, createTable, type Table } from "../../../../support/tables.js";
import type { ByRole, Role } from "../format.js";
import type { FileRow } from "../tables.js";
import { boundedWord, type Cell, quoted, textOf } from "./cells.js";
import { type LabelCell, labelsOf, meaningOf } from "./labels.js";
import {
  type DecimalMark,
  destroyedNumber,
  isUnreadable,
  numberOf,
  wholeNumber,
} from "./numbers.js";
import { protocolOf, spelledPortOf } from "./services.js";
import { type Clock, isPlausibleTime, microsecondsOf, yearLastDate } from "./times.js";

export const createLabelType =
  "CREATE TYPE flow_label AS ENUM ('benign', 'malicious', 'unlabelled', 'infected')";

const fileRowTypes: ColumnTypes<FileRow> = {
  part: "INTEGER",
  status: "row_status",
  note: "VARCHAR",
  capture: "VARCHAR",
  src_ip: "VARCHAR",
  dst_ip: "VARCHAR",
  start_us: "BIGINT",
  protocol: "VARCHAR",
  src_port: "USMALLINT",
  dst_port: "USMALLINT",
  bytes_in: "BIGINT",
  bytes_out: "BIGINT",
  pkts_in: "BIGINT",
  pkts_out: "BIGINT",
  tcp_flags: "VARCHAR",
  duration_us: "BIGINT",
  sampling_rate: "INTEGER",
  label: "flow_label",
  family: "VARCHAR",
  synthetic: "BOOLEAN",
  uid: "VARCHAR",
  is_snapshot: "BOOLEAN",
  is_update: "BOOLEAN",
  observer: "UBIGINT",
};

export async function createFileRows(database: Database): Promise<Table<FileRow>> {
  await database.run(
    `${createLabelType}; CREATE TYPE row_status AS ENUM ('kept', 'skipped', 'rejected', 'no row')`,
  );
  const columns = Object.entries(fileRowTypes).map(([name, type]) => `NULL::${type} AS ${name}`);
  return createTable(database, "file_rows", `SELECT ${columns.join(", ")} LIMIT 0`);
}

/** The rows of some files of one layout, as SQL. */
export interface RowSource {
  /**
   * A query that gives `part`, `line` (NULL in Parquet), `malformed` (why, or NULL) and what the
   * cells refer to.
   */
  query: string;
  cells: ByRole<Cell & { column: string }>;
  /** True for rows that the format's rule skips. */
  skipped: string;
  /** True for a row that is not its connection's final record. */
  isSnapshot: string;
  /** True for a row that adds to the one before it. */
  isUpdate: string;
  /** The name of who reported a row, or NULL. */
  observer: string;
  /** The status of a `line` that gave no flow. */
  statusOfFault: string;
  decimalMark: DecimalMark;
  clock: Clock;
}

const textRoles: Role[] = ["tcp_flags", "family", "uid"];
const countRoles: Role[] = [
  "bytes_out",
  "bytes_in",
  "bytes_total",
  "pkts_out",
  "pkts_in",
  "pkts_total",
];
const durationScales: ByRole<number> = {
  flow_duration_s: 1e6,
  flow_duration_ms: 1e3,
  flow_duration_us: 1,
};

/** How one role's cell is read: to a `base` (its text or its number), then to a `value`. */
interface Reading {
  base: string;
  value: string;
  /** What the cell must be if it holds anything. */
  expected?: string;
}

function readingOf(role: Role, cell: Cell, { decimalMark, clock }: RowSource): Reading {
  const base = `base_${role}`;
  // Addresses are tidied later, once for each distinct value.
  if (role === "src_ip" || role === "dst_ip") return { base: `${cell.sql}::VARCHAR`, value: base };
  if (role === "synthetic") return { base: textOf(cell), value: `try_cast(${base} AS BOOLEAN)` };
  if (role === "protocol") return { base: `${cell.sql}::VARCHAR`, value: protocolOf(base) };
  if (role === "label" || role === "attack")
    return { base: `lower(${textOf(cell)})`, value: meaningOf(base) };
  if (role === "capture") return { base: textOf(cell), value: `nfc_normalize(${base})` };
  if (textRoles.includes(role)) return { base: textOf(cell), value: base };
  if (role.startsWith("ts_")) {
    const value = microsecondsOf(cell, base, clock, role === "ts_start_ms");
    const number = cell.kind === "time" ? "NULL" : numberOf(cell, decimalMark, true);
    const colon = cell.kind === "text" ? `contains(${cell.sql}, ':')` : "false";
    return {
      base: `CASE WHEN NOT ${colon} THEN ${number} END`,
      value,
      expected: "a date with a time of day",
    };
  }
  const scale = durationScales[role];
  if (scale !== undefined) {
    const value = `CASE WHEN abs(${base} * ${scale}) < 9e15 THEN round(${base} * ${scale})::BIGINT END`;
    return { base: numberOf(cell, decimalMark, scale === 1), value, expected: "a duration" };
  }
  const number = numberOf(cell, decimalMark, true);
  if (role.endsWith("_port")) {
    const value = `coalesce(${wholeNumber(base, 65_535, "USMALLINT")}, ${spelledPortOf(textOf(cell))})`;
    return { base: number, value, expected: "a port" };
  }
  const [largest, type] = countRoles.includes(role)
    ? [Number.MAX_SAFE_INTEGER, "BIGINT"]
    : [2 ** 31 - 1, "INTEGER"];
  return {
    base: number,
    value: wholeNumber(base, largest, type),
    expected: "a whole number of 0 or more",
  };
}

function faultOf(role: Role, cell: Cell, column: string, expected: string): string {
  const text = `trim(${cell.sql}::VARCHAR)`;
  const why = `CASE WHEN regexp_full_match(${text}, '${destroyedNumber}')
      THEN 'a spreadsheet has destroyed this number, so export the file again from its source'
    WHEN ${role.startsWith("ts_")} AND regexp_matches(${text}, '${yearLastDate}.*:')
      THEN 'its day and month can''t be told apart or don''t fit the other rows, so give --date-order dmy or mdy'
    ELSE 'that is not ${expected}' END`;
  const unreadable = isUnreadable(cell, role);
  // A name or a hex number that is no port leaves the flow whole, with a warning.
  const excused = role.endsWith("_port")
    ? `NOT regexp_full_match(${text}, '(?i)[a-z][\\w*.+-]*|0x[0-9a-f]+')`
    : "true";
  return `WHEN CASE WHEN ${unreadable} THEN ${excused} END
    THEN ${sqlText(`${column.trim()} is `)} || ${quoted(cell)} || ': ' || ${why}`;
}

/**
 * SQL that adds the rows of a source to a table. Each step is a projection, so that no value is
 * worked out twice.
 */
export function insertRows(table: Table<FileRow>, source: RowSource): string {
  const read = (Object.entries(source.cells) as [Role, Cell & { column: string }][]).map(
    ([role, given]) => {
      const cell: Cell = { sql: `cell_${role}`, kind: given.kind };
      return { role, given, cell, ...readingOf(role, cell, source) };
    },
  );
  const has = (role: Role): boolean => role in source.cells;
  const first = (...candidates: Role[]): string => candidates.find(has) ?? "NULL";
  const name = (role: Role): string => sqlText(source.cells[role]?.column ?? role);

  const start = first("ts_start", "ts_start_ms");
  const duration = first("flow_duration_ms", "flow_duration_s", "flow_duration_us");
  const elapsed =
    duration === "NULL" && has("ts_end") ? `try(ts_end - ${start})` : `${duration}::BIGINT`;
  // A total that can't be split is stored as `_out`, with `_in` null.
  const sent = (unit: "bytes" | "pkts"): string => first(`${unit}_out`, `${unit}_total`);
  const received = (unit: "bytes" | "pkts"): string =>
    has(`${unit}_in`) || !has(`${unit}_out`)
      ? first(`${unit}_in`)
      : `${first(`${unit}_total`)} - ${unit}_out`;
  const labelCell = (role: Role): LabelCell | undefined =>
    has(role)
      ? { text: `trim(cell_${role}::VARCHAR)`, isSet: `base_${role} IS NOT NULL`, meaning: role }
      : undefined;
  const labels = labelsOf({
    label: labelCell("label"),
    attack: labelCell("attack"),
    family: first("family"),
  });

  const required = read.filter(({ role }) => ["src_ip", "dst_ip", start].includes(role));
  const faults = [
    "WHEN malformed IS NOT NULL THEN malformed",
    ...read.flatMap(({ role, cell, given, expected }) =>
      expected ? faultOf(role, cell, given.column, expected) : [],
    ),
    ...required.map(
      ({ role }) =>
        `WHEN ${role} IS NULL${role === start ? "" : ` OR ${role} = ''`} THEN ${name(role)} || ' is empty'`,
    ),
    ...required
      .filter(({ role }) => role === start)
      .map(
        ({ role, cell }) => `WHEN NOT ${isPlausibleTime(role)}
          THEN ${name(role)} || ' is ' || ${quoted(cell)} || ': that is not a time from 1970 to 2200'`,
      ),
    `WHEN ${received("bytes")} < 0 OR ${received("pkts")} < 0 THEN 'the source sent more than the flow''s total'`,
  ];
  const doubts = [
    `WHEN ${labels.unknown} IS NOT NULL THEN 'label ' || left(${labels.unknown}, 40)`,
    ...read
      .filter(({ role, cell }) => role.endsWith("_port") && cell.kind === "text")
      .map(({ role, cell }) => {
        // Argus puts other things in hex where a protocol has no ports.
        const isName = `CASE WHEN ${role} IS NULL THEN ${textOf(cell)} NOT ILIKE '0x%' END`;
        return `WHEN ${isName} THEN 'port ' || left(trim(${cell.sql}), 40)`;
      }),
    ...(has("label") && has("attack")
      ? [`WHEN label <> ${labels.label} AND label <> 'unlabelled'::flow_label THEN 'conflict'`]
      : []),
    `WHEN ${elapsed} < 0 THEN 'duration'`,
  ];

  const step = (part: (reading: (typeof read)[number]) => string): string =>
    read.map(part).join(",\n");
  const flags = `${first("tcp_flags")}::VARCHAR`;
  const cells = `SELECT part, line, malformed, ${source.skipped} AS skipped, ${source.isSnapshot} AS is_snapshot,
    ${source.isUpdate} AS is_update, md5_number_lower(${source.observer}) AS observer,
    ${step(({ role, given }) => `${given.sql} AS cell_${role}`)} FROM (${source.query})`;
  const bases = `SELECT *, ${step(({ role, base }) => `${base} AS base_${role}`)} FROM (${cells})`;
  const values = `SELECT *, ${step(({ role, value }) => `${value} AS ${role}`)} FROM (${bases})`;
  const row: Record<keyof FileRow, string> = {
    part: "part",
    status: `CASE WHEN skipped THEN 'skipped'::row_status WHEN fault IS NULL THEN 'kept'::row_status
      ELSE (${source.statusOfFault})::row_status END`,
    note: `coalesce(fault, CASE ${doubts.join("\n")} END)`,
    capture: first("capture"),
    src_ip: "src_ip",
    dst_ip: "dst_ip",
    start_us: start,
    protocol: first("protocol"),
    src_port: first("src_port"),
    dst_port: first("dst_port"),
    bytes_in: received("bytes"),
    bytes_out: sent("bytes"),
    pkts_in: received("pkts"),
    pkts_out: sent("pkts"),
    tcp_flags: boundedWord(flags, 32),
    duration_us: `CASE WHEN ${elapsed} >= 0 THEN ${elapsed} END`,
    sampling_rate: first("sampling_rate"),
    label: labels.label,
    family: labels.family,
    synthetic: first("synthetic"),
    uid: has("uid") ? boundedWord("uid", 64) : "NULL",
    is_snapshot: "is_snapshot",
    is_update: "is_update",
    observer: "observer",
  };
  return `INSERT INTO ${table} (${Object.keys(row).join(", ")}) SELECT ${Object.values(row).join(",\n")}
    FROM (SELECT *, CASE ${faults.join("\n")} END AS fault FROM (${values}))`;
}
