import { UserError } from "../../../../support/errors.js";
import type { Logger } from "../../../../support/log.js";
import { shorten } from "../../../../support/text.js";
import { spellAddress } from "../../formats/rows/addresses.js";
import { unsetWords } from "../../formats/sql/cells.js";
import type { TableFile } from "../../formats/table-file.js";
import { scoreOf } from "./flow-scores.js";
import { refuseDoubtfulColumns, warnOfUnreadColumns } from "./unread-columns.js";

/** The columns that may hold each field, by `keyOf` their names. */
const columnNames = {
  src_ip: ["srcip", "sourceip", "src", "idorigh"],
  dst_ip: ["dstip", "destip", "destinationip", "dst", "idresph"],
  src_port: ["srcport", "sourceport", "sport", "idorigp"],
  dst_port: ["dstport", "destport", "destinationport", "dport", "port", "idrespp"],
  protocol: ["protocol", "proto"],
  time: ["time", "timestamp", "ts", "tsstart", "datetime", "alerttime"],
  from: ["from", "start", "starttime", "flowstart"],
  to: ["to", "end", "endtime"],
  score: ["score"],
};
type Field = keyof typeof columnNames;

/** The text of each field. Null is unset. */
type AlertCells = Partial<Record<Field, string | null>>;

/** What an alert says of its flows. Null matches anything. Times are as written. */
export interface Alert
  extends Record<"src_ip" | "dst_ip" | "protocol" | "since" | "until", string | null> {
  line: number;
  src_port: number | null;
  dst_port: number | null;
  score: number;
}

/** How a kind of file gives its alerts. */
interface AlertLayout {
  columns: string[];
  /** Undefined for a row that is no alert. */
  cellsOf(cell: (column: string) => string | null, line: number): AlertCells | undefined;
}

/** Suricata's severities 1 to 3. Every alert reaches the default threshold. */
const severityScores: Record<string, string> = { 1: "1", 2: "0.8", 3: "0.6" };

/** The first lines of an EVE log need not show every key, so they are listed here. */
const suricataEve: AlertLayout = {
  columns: [
    "eventtype",
    "srcip",
    "destip",
    "srcport",
    "destport",
    "proto",
    "timestamp",
    "flowstart",
    "alertseverity",
  ],
  cellsOf(cell) {
    if (cell("eventtype")?.toLowerCase() !== "alert") return undefined;
    return {
      src_ip: cell("srcip"),
      dst_ip: cell("destip"),
      src_port: cell("srcport"),
      dst_port: cell("destport"),
      protocol: cell("proto"),
      time: cell("timestamp"),
      from: cell("flowstart"),
      score: severityScores[cell("alertseverity") ?? 1] ?? "0.5",
    };
  },
};

/** A notice about no one connection, such as a scan, names its hosts in `src` and `dst`. */
const zeekNotices: AlertLayout = {
  columns: ["ts", "idorigh", "idresph", "idorigp", "idrespp", "proto", "src", "dst", "p"],
  cellsOf(cell) {
    const shared = { time: cell("ts"), protocol: cell("proto") };
    if (cell("idorigh") === null)
      return { ...shared, src_ip: cell("src"), dst_ip: cell("dst"), dst_port: cell("p") };
    const ports = { src_port: cell("idorigp"), dst_port: cell("idrespp") };
    return { ...shared, ...ports, src_ip: cell("idorigh"), dst_ip: cell("idresph") };
  },
};

/** A table of the user's own. */
async function plainAlerts(file: TableFile, log: Logger): Promise<AlertLayout> {
  const found = (Object.keys(columnNames) as Field[]).flatMap((field) => {
    const column = columnNames[field].find((name) => file.columns.includes(name));
    return column === undefined ? [] : [{ field, column }];
  });
  const columns = found.map(({ column }) => column);
  const has = (wanted: Field): boolean => found.some(({ field }) => field === wanted);
  if (!has("time") && !has("from") && !has("to")) {
    const advice = "add one. An empty cell matches any time";
    throw new UserError(
      `${file.path} has addresses but no column "time", or "from" and "to": ${advice}.`,
    );
  }
  const hasWindow = has("from") && has("to");
  await refuseDoubtfulColumns(file, columns, {
    score: !has("score"),
    address: !has("src_ip") || !has("dst_ip"),
    time: !has("time") && !hasWindow,
    window: !hasWindow,
  });
  warnOfUnreadColumns(file, columns, log);
  return {
    columns,
    cellsOf(cell, line) {
      const cells: AlertCells = Object.fromEntries(
        found.map(({ field, column }) => [field, cell(column)]),
      );
      if (cells.src_ip || cells.dst_ip) return cells;
      throw new UserError(
        `${file.place(line)}: the alert has no address. Give its src_ip, its dst_ip or both.`,
      );
    },
  };
}

export function holdsAlerts(columns: readonly string[]): boolean {
  return [...columnNames.src_ip, ...columnNames.dst_ip, "eventtype"].some((name) =>
    columns.includes(name),
  );
}

function toolLayout({ columns }: TableFile): AlertLayout | undefined {
  const has = (name: string): boolean => columns.includes(name);
  if (has("score") && !has("eventtype")) return undefined;
  if (has("eventtype") && (has("timestamp") || has("alertseverity"))) return suricataEve;
  return has("ts") && has("note") && (has("idorigh") || has("suppressfor"))
    ? zeekNotices
    : undefined;
}

function alertOf(cells: AlertCells, file: TableFile, line: number): Alert {
  const { protocol = null, time = null, score } = cells;
  const address = (text?: string | null): string | null =>
    text ? (spellAddress(text) ?? text) : null;
  function port(field: "src_port" | "dst_port"): number | null {
    const text = cells[field];
    // Formats disagree on what stands in the port fields of ICMP.
    if (!text || /icmp|^(1|58)$/i.test(protocol ?? "")) return null;
    const digits = text.replace(/[.,]0{1,2}$/, "").replace(/[,.' \u00a0\u202f](?=\d{3}$)/, "");
    const value = Number(digits);
    if (Number.isInteger(value) && value >= 0 && value <= 65_535) return value;
    throw new UserError(
      `${file.place(line)}: the ${field} "${shorten(text, 40)}" is not a port. Give a number.`,
    );
  }
  return {
    line,
    src_ip: address(cells.src_ip),
    dst_ip: address(cells.dst_ip),
    src_port: port("src_port"),
    dst_port: port("dst_port"),
    protocol,
    since: cells.from ?? time,
    until: cells.to ?? time,
    score: score === undefined ? 1 : scoreOf(score ?? "", file, line),
  };
}

export async function readAlerts(file: TableFile, log: Logger): Promise<Alert[]> {
  const layout = toolLayout(file) ?? (await plainAlerts(file, log));
  const alerts: Alert[] = [];
  for await (const rows of file.rows(layout.columns)) {
    for (const { line, cells } of rows) {
      const cell = (column: string): string | null => {
        const text = cells[layout.columns.indexOf(column)] ?? "";
        return unsetWords.includes(text) ? null : text;
      };
      const found = layout.cellsOf(cell, line);
      if (found) alerts.push(alertOf(found, file, line));
    }
  }
  return alerts;
}
