import ipaddr from "ipaddr.js";
import { UserError } from "../../../../support/errors.js";
import { shorten } from "../../../../support/text.js";
import { unsetWords } from "../../formats/sql/cells.js";
import type { TableFile } from "../../formats/table-file.js";
import { scoreOf } from "./flow-scores.js";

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
  event_type: ["eventtype"],
  severity: ["alertseverity"],
};
type Field = keyof typeof columnNames;

/** What an alert says of its flows. Null matches anything. Times are as written. */
export interface Alert extends Record<"src_ip" | "dst_ip" | "protocol" | "since" | "until", string | null> {
  line: number;
  src_port: number | null;
  dst_port: number | null;
  score: number;
}

/** Suricata's severities 1 to 3. Every alert reaches the default threshold. */
const severityScores: Record<string, number> = { 1: 1, 2: 0.8, 3: 0.6 };

export function holdsAlerts(columns: readonly string[]): boolean {
  return [...columnNames.src_ip, ...columnNames.dst_ip, "eventtype"].some((name) => columns.includes(name));
}

/** As the index spells it. Suricata writes IPv6 in full. */
function addressOf(text: string | null): string | null {
  if (text?.includes(":") && ipaddr.IPv6.isValid(text)) return ipaddr.process(text).toString();
  return text !== null && /^\d+(\.\d+){3}$/.test(text) ? text.split(".").map(Number).join(".") : text;
}

export async function readAlerts(file: TableFile): Promise<Alert[]> {
  const fields = Object.keys(columnNames) as Field[];
  const isEve =
    file.columns.includes("eventtype") &&
    (file.columns.includes("timestamp") || file.columns.includes("alertseverity"));
  // The first lines of an EVE log need not show every key.
  const eveColumns = [
    "srcip",
    "destip",
    "srcport",
    "destport",
    "proto",
    "timestamp",
    "flowstart",
    "eventtype",
    "alertseverity",
  ];
  const present = isEve ? eveColumns : file.columns;
  const columns = fields.map((field) => columnNames[field].find((name) => present.includes(name)) ?? "\0");
  const has = (field: Field): boolean => columns[fields.indexOf(field)] !== "\0";
  if (!has("time") && !has("from") && !has("to")) {
    throw new UserError(
      `${file.path} has addresses but no column "time", or "from" and "to": add one. An empty cell matches any time.`,
    );
  }

  const alerts: Alert[] = [];
  for await (const rows of file.rows(columns)) {
    for (const { line, cells } of rows) {
      const cell = (field: Field): string | null => {
        const text = cells[fields.indexOf(field)] ?? "";
        return unsetWords.includes(text) ? null : text;
      };
      if (isEve && cell("event_type")?.toLowerCase() !== "alert") continue;
      const port = (field: Field): number | null => {
        const text = cell(field);
        // Formats disagree on what stands in the port fields of ICMP.
        if (text === null || /icmp|^(1|58)$/i.test(cell("protocol") ?? "")) return null;
        const value = Number(text.replace(/[.,]0{1,2}$/, "").replace(/[,.' \u00a0\u202f](?=\d{3}$)/, ""));
        if (Number.isInteger(value) && value >= 0 && value <= 65_535) return value;
        throw new UserError(`${file.place(line)}: the ${field} "${shorten(text, 40)}" is not a port. Give a number.`);
      };
      if (!isEve && cell("src_ip") === null && cell("dst_ip") === null)
        throw new UserError(`${file.place(line)}: the alert has no address. Give its src_ip, its dst_ip or both.`);
      const given = has("score") ? scoreOf(cell("score") ?? "", file, line) : 1;
      alerts.push({
        line,
        src_ip: addressOf(cell("src_ip")),
        dst_ip: addressOf(cell("dst_ip")),
        src_port: port("src_port"),
        dst_port: port("dst_port"),
        protocol: cell("protocol"),
        since: cell("from") ?? cell("time"),
        until: cell("to") ?? cell("time"),
        score: isEve ? (severityScores[cell("severity") ?? 1] ?? 0.5) : given,
      });
    }
  }
  return alerts;
}
