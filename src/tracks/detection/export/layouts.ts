import { flowColumns } from "../flow.js";

export const exportFormats = ["zeek", "zeek-json", "csv", "parquet"] as const;
export type ExportFormat = (typeof exportFormats)[number];

/** Every value is worked out from what contestants can see, in the same way for every flow. */
export interface ExportLayout {
  fileName: string;
  /** SQL for the columns, over an index's flows. */
  columns: string;
  /** SQL that is true for the flows that the format can hold. */
  holds: string;
  /** Options of DuckDB's `COPY`. */
  copyOptions: string;
}

const zeekStates = "S0|S1|SF|REJ|S2|S3|RSTO|RSTR|RSTOS0|RSTRH|SH|SHR|OTH";

/** Zeek's own state, or the nearest to Argus's states and flags or to a TCP header's flags. */
const connState = `CASE
  WHEN regexp_full_match(tcp_flags, '${zeekStates}') THEN tcp_flags
  WHEN protocol = 'UDP' THEN CASE
    WHEN tcp_flags IN ('INT', 'REQ') OR coalesce(pkts_in, bytes_in) = 0 THEN 'S0'
    WHEN tcp_flags = 'CON' OR coalesce(pkts_in, bytes_in) > 0 THEN 'SF' END
  WHEN protocol <> 'TCP' THEN 'OTH'
  WHEN tcp_flags IS NULL THEN CASE WHEN coalesce(pkts_in, bytes_in) = 0 THEN 'S0' END
  WHEN regexp_full_match(tcp_flags, 'SE?C?_RA?') THEN 'REJ'
  WHEN regexp_full_match(tcp_flags, 'SE?C?_|REQ') THEN 'S0'
  WHEN regexp_full_match(tcp_flags, 'SE?C?') THEN CASE WHEN pkts_in = 0 OR bytes_out <= 80 * pkts_out THEN 'S0' END
  WHEN tcp_flags = 'FIN' THEN 'SF'
  WHEN tcp_flags = 'CON' THEN 'S1'
  WHEN tcp_flags = 'RST' THEN 'RSTO'
  WHEN NOT regexp_matches(tcp_flags, '^F?S') THEN 'OTH'
  WHEN regexp_matches(tcp_flags, '^[^_]*R') THEN 'RSTO'
  WHEN contains(tcp_flags, 'R') THEN 'RSTR'
  WHEN contains(tcp_flags, 'F') THEN 'SF'
  ELSE 'S1' END`;

const seconds = (value: string): string => `(${value})::DECIMAL(18, 6)`;
const port = (column: string): string =>
  `coalesce(${column}, CASE WHEN protocol NOT IN ('TCP', 'UDP') THEN 0 END)`;
const transport = `CASE WHEN protocol IN ('TCP', 'UDP', 'ICMP') THEN lower(protocol)
  WHEN protocol = 'IPV6-ICMP' THEN 'icmp' WHEN protocol IS NOT NULL THEN 'unknown_transport' END`;

/** The fields of a conn.log, with their Zeek types. An index knows nothing of those left unset. */
const zeekFields: [name: string, type: string, sql: string][] = [
  ["ts", "time", seconds("ts_start")],
  // Injected flows have no uid, so the real ones can't keep theirs.
  ["uid", "string", "'C' || left(md5(concat(capture_id, ' ', flow_id)), 17)"],
  ["id.orig_h", "addr", "src_ip"],
  ["id.orig_p", "port", port("src_port")],
  ["id.resp_h", "addr", "dst_ip"],
  ["id.resp_p", "port", port("dst_port")],
  ["proto", "enum", transport],
  ["service", "string", "NULL"],
  ["duration", "interval", seconds("flow_duration_ms / 1e3")],
  ["orig_bytes", "count", "NULL"],
  ["resp_bytes", "count", "NULL"],
  ["conn_state", "string", connState],
  ["local_orig", "bool", "NULL"],
  ["local_resp", "bool", "NULL"],
  ["missed_bytes", "count", "NULL"],
  ["history", "string", "NULL"],
  ["orig_pkts", "count", "pkts_out"],
  ["orig_ip_bytes", "count", "bytes_out"],
  ["resp_pkts", "count", "pkts_in"],
  ["resp_ip_bytes", "count", "bytes_in"],
  ["tunnel_parents", "set[string]", "NULL"],
];

export const zeekHeader = [
  "#separator \\x09",
  "#set_separator\t,",
  "#empty_field\t(empty)",
  "#unset_field\t-",
  "#path\tconn",
  ["#fields", ...zeekFields.map(([name]) => name)].join("\t"),
  ["#types", ...zeekFields.map(([, type]) => type)].join("\t"),
  "",
].join("\n");

const zeekColumns = (fields: typeof zeekFields): string =>
  fields.map(([name, , sql]) => `${sql} AS "${name}"`).join();

/** Argus also logs ARP and other frames, some between MAC addresses. */
const isIpAddress = (column: string): string => String.raw`
  regexp_full_match(${column}, '(\d+\.){3}\d+|([\da-f]+:){7}[\da-f]+|[\da-f:]*::[\da-f:.]*')`;
const isIpFlow = `${isIpAddress("src_ip")} AND ${isIpAddress("dst_ip")}
  AND coalesce(protocol NOT IN ('ARP', 'RARP', 'LLC'), true)`;

/** A spreadsheet would run a CSV cell that starts like a formula. */
const textColumns = ["src_ip", "dst_ip", "protocol", "tcp_flags"];
const csvColumn = (name: string): string =>
  textColumns.includes(name)
    ? `regexp_replace(${name}, '^([=+@\\t\\r]|-.)', '''\\1') AS ${name}`
    : name;

export const exportLayouts: Record<ExportFormat, ExportLayout> = {
  zeek: {
    fileName: "conn.log",
    columns: zeekColumns(zeekFields),
    holds: isIpFlow,
    copyOptions: "FORMAT csv, HEADER false, DELIMITER '\t', NULLSTR '-'",
  },
  "zeek-json": {
    fileName: "conn.json",
    columns: zeekColumns(zeekFields.filter(([, , sql]) => sql !== "NULL")),
    holds: isIpFlow,
    copyOptions: "FORMAT json",
  },
  csv: {
    fileName: "flows.csv",
    columns: flowColumns.split(", ").map(csvColumn).join(),
    holds: "true",
    copyOptions: "FORMAT csv, HEADER",
  },
  parquet: {
    fileName: "flows.parquet",
    columns: flowColumns,
    holds: "true",
    copyOptions: "FORMAT parquet, COMPRESSION zstd",
  },
};
