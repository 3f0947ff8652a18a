import { canonical } from "../canonical.js";
import type { ByRole, Role } from "../format.js";
import type { ReadOptions } from "../options.js";
import { columnsByRole, fieldOf, hasColumn, keyOf, mappedColumns } from "./columns.js";
import { sampledCells, type TableShape, valueNames } from "./find-layout.js";
import { looksLikeAddress } from "./head.js";

interface Guess {
  /** Matches a name's `keyOf`. It must leave no doubt of the direction or the unit. */
  name: RegExp;
  /** What most of the column's first cells must be. */
  cell(text: string): boolean;
}

const isAddress = (text: string): boolean => looksLikeAddress(text) || /^\d{8,10}$/.test(text);
const isNumber = (text: string): boolean => /^\d[\d.,]*$/.test(text);
const isPort = (text: string): boolean => /^\d{1,5}$/.test(text);
const isTime = (text: string): boolean => /^\d{9,}([.,]\d+)?$|\d[-/. ].*\d:\d\d/.test(text);

const source = "(s|src|source|client|orig|from)";
const destination = "(d|dst|dest|destination|server|resp|to)";
const lasted = "(flow)?(dur|duration|elapsed|elapsedtime)";
const eitherOrder = (a: string, b: string): RegExp => new RegExp(`^(${a}${b}|${b}${a})$`);

/** `in` and `out` are left alone: NetFlow's `in_bytes` is what the source sent. */
const guesses: ByRole<Guess> = {
  src_ip: { name: new RegExp(`^${source}(ip|ipv?4)?(addr|address|host)?$`), cell: isAddress },
  dst_ip: { name: new RegExp(`^${destination}(ip|ipv?4)?(addr|address|host)?$`), cell: isAddress },
  ts_start: {
    name: /^(time)?(flow|session)?(start|begin|first|firstseen)(time|ts|ns|ms)?$|^stime$/,
    cell: isTime,
  },
  ts_end: {
    name: /^(time)?(flow|session)?(end|last|lastseen)(time|ts|ns|ms)?$|^etime$/,
    cell: isTime,
  },
  protocol: {
    name: /^(pr|pro|transport)$/,
    cell: (text) => /^(\d{1,3}|tcp|udp|icmp.*)$/i.test(text),
  },
  src_port: { name: new RegExp(`^${source}(port|pt)$`), cell: isPort },
  dst_port: { name: new RegExp(`^${destination}(port|pt)$`), cell: isPort },
  bytes_out: { name: eitherOrder("(sent|src|orig)", "bytes?"), cell: isNumber },
  bytes_in: { name: eitherOrder("(received|rcvd|dst|resp)", "bytes?"), cell: isNumber },
  bytes_total: { name: /^(tot|total)?(byt|bytes|octets)(total)?$/, cell: isNumber },
  pkts_out: { name: eitherOrder("(sent|src|orig)", "(pkts?|packets)"), cell: isNumber },
  pkts_in: { name: eitherOrder("(received|rcvd|dst|resp)", "(pkts?|packets)"), cell: isNumber },
  pkts_total: { name: /^(tot|total)?(pkts?|packets)(total)?$/, cell: isNumber },
  flow_duration_s: { name: new RegExp(`^td$|^${lasted}(s|secs?|seconds)$`), cell: isNumber },
  flow_duration_ms: { name: new RegExp(`^${lasted}(ms|millis|milliseconds)$`), cell: isNumber },
  flow_duration_us: { name: new RegExp(`^${lasted}(us|micros|microseconds)$`), cell: isNumber },
  label: {
    name: /^(class|type|verdict)$/,
    cell: (text) => /^(benign|normal|malicious|background)/i.test(text),
  },
};

/**
 * A bare `time` may be when the record was written, so it counts only if the file has no other
 * time.
 */
const loneTime: Guess = { name: /^(ts|time|timestamp|date|datetime|when)$/, cell: isTime };

/** Names whose meaning differs from tool to tool. */
const isDoubtful = (name: string): boolean =>
  /^(timestamp|duration|source|(in|out)(bytes|pkts))$/.test(keyOf(name));

function guessColumns(table: TableShape, options: ReadOptions): ByRole<string> {
  const names = valueNames(table);
  const holds = (name: string, test: Guess["cell"]): boolean => {
    const cells = sampledCells(table, name);
    return table.container === "parquet" || cells.filter(test).length * 2 > cells.length;
  };
  /**
   * Two columns that fit are a doubt, and give no guess. A nested key goes by its whole name or its
   * last part.
   */
  function onlyFit({ name: pattern, cell }: Guess): string | undefined {
    const fits = (name: string): boolean =>
      [name, name.split(".").at(-1) ?? ""].map(keyOf).some((key) => pattern.test(key));
    const fitting = names.filter((name) => fits(name) && holds(name, cell));
    return fitting.length === 1 ? fitting[0] : undefined;
  }

  const mapped = mappedColumns(options);
  const known = Object.entries(columnsByRole(canonical, hasColumn(names), options));
  const sure = known.filter(
    ([role, name]) => role in mapped || !(isDoubtful(name) || role.endsWith("_total")),
  );
  const spelled = (name: string): string =>
    names.find((other) => keyOf(other) === keyOf(name)) ?? name;
  const found: ByRole<string> = Object.fromEntries(
    sure.map(([role, name]) => [role, spelled(name)]),
  );
  const hasField = (role: string): boolean =>
    Object.keys(found).some((other) => fieldOf(other) === fieldOf(role));

  for (const [role, guess] of Object.entries(guesses) as [Role, Guess][]) {
    const column = hasField(role) ? undefined : onlyFit(guess);
    if (column !== undefined) found[role] = column;
  }
  const times = names.filter(
    (name) => name !== found.ts_end && sampledCells(table, name).some(isTime),
  );
  const otherTimes = times.filter(
    (name) => !Object.values(found).includes(name) && /time|date|^ts/i.test(name),
  );
  if (!hasField("ts_start") && otherTimes.length <= 1) found.ts_start = onlyFit(loneTime);
  return found;
}

/**
 * A `datasets:` entry with the columns that leave no doubt, or undefined if the addresses or the
 * start are in doubt.
 */
export function suggestMapping(
  path: string,
  table: TableShape,
  options: ReadOptions,
): string | undefined {
  const found = guessColumns(table, options);
  if (!found.src_ip || !found.dst_ip || !(found.ts_start ?? found.ts_start_ms)) return undefined;
  const entries = Object.entries(found).filter(([, name]) => name !== undefined);
  const lines = entries.map(([role, name]) => `      ${role}: ${JSON.stringify(name)}`);
  return [
    "datasets:",
    "  mine:",
    `    paths: [${JSON.stringify(path)}]`,
    "    columns:",
    ...lines,
  ].join("\n");
}
