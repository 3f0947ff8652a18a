import { shorten } from "../../../../support/text.js";
import { canonical } from "../canonical.js";
import type { ByRole, FlowFormat, Role } from "../format.js";
import { formats } from "../registry.js";
import { columnsByRole, fieldOf, hasColumn, keyOf, mappedColumns } from "./columns.js";
import type { ReadOptions } from "./options.js";

const required: Role[] = ["src_ip", "dst_ip", "ts_start"];

const likelyNames: ByRole<RegExp> = {
  src_ip: /^(src|source|client|orig|from)(ip|addr|host|$)/,
  dst_ip: /^(dst|dest|destination|server|resp|to)(ip|addr|host|$)/,
  ts_start: /^(ts|time|date|when|first|begin)|start/,
  protocol: /^(pr$|proto|transport)/,
  src_port: /^(s|src|source|client)(port|pt)$/,
  dst_port: /^(d|dst|dest|destination|server)?(port|pt)$/,
  bytes_out: /^(byt|bytes|octets|sent|bytessent|sentbytes)$/,
  bytes_in: /^(received|bytesreceived|receivedbytes|rcvdbytes?)$/,
  pkts_out: /^(pkts?|packets)$/,
  flow_duration_s: /^(td|dur|durations|elapsed|seconds)$/,
  label: /^(class|type|verdict)$/,
};

/** A `datasets:` entry with our best guess at each field's column. */
function mappingToPaste(path: string, names: string[], options: ReadOptions): string {
  const known = columnsByRole(canonical, hasColumn(names), options);
  const guesses = { ...known };
  for (const [role, pattern] of Object.entries(likelyNames) as [Role, RegExp][]) {
    if (Object.keys(known).some((other) => fieldOf(other) === fieldOf(role))) continue;
    const guess = names.find((name) => pattern.test(keyOf(name))) ?? (required.includes(role) ? "?" : undefined);
    if (guess !== undefined) guesses[role] = guess;
  }
  const spelled = (name: string): string => names.find((other) => keyOf(other) === keyOf(name)) ?? name;
  const lines = Object.entries(guesses).map(([role, name]) => `      ${role}: ${JSON.stringify(spelled(name))}`);
  return ["datasets:", "  mine:", `    paths: [${JSON.stringify(path)}]`, "    columns:", ...lines].join("\n");
}

function listed(names: string[]): string {
  const shown = names.slice(0, 30).map((name) => shorten(name, 40));
  return shown.join(", ") + (names.length > shown.length ? `, and ${names.length - shown.length} more` : "");
}

/** The columns that the user mapped and the file lacks. */
function absentMapped(names: string[], options: ReadOptions): string[] {
  const has = hasColumn(names);
  return Object.values(mappedColumns(options)).filter((column) => !has(column));
}

export function unknownLayout(path: string, names: string[], options: ReadOptions): string {
  const format = options.format === undefined ? canonical : formats.get(options.format);
  const found = Object.keys(columnsByRole(format, hasColumn(names), options)).map(fieldOf);
  const absent = absentMapped(names, options).map((column) => `"${column}" (named under "columns:")`);
  const missing = [...absent, ...required.filter((role) => !found.includes(role))];
  const what = options.format === undefined ? "in no layout that socbench knows" : `not in the ${format.title} format`;
  const noTimes = found.includes("ts_start") ? "" : " If it has no times at all, add --row-order-time.";
  return `${path} is ${what}. Columns found: ${listed(names)}. Missing: ${missing.join(", ")}.${noTimes}
If it holds flows, check this mapping, paste it into config/benchmark_config.yaml and give --dataset mine:

${mappingToPaste(path, names, options)}`;
}

/** Why a file of a known format can't be read, if it can't. */
export function refusalOf(path: string, format: FlowFormat, names: string[], options: ReadOptions): string | undefined {
  const found = Object.keys(columnsByRole(format, hasColumn(names), options)).map(fieldOf);
  const { addresses, times } = format.whyMissing ?? {};
  const lacks = (what: string, why: string): string => `${path} is a ${format.title} file with no ${what}: ${why}.`;
  if (absentMapped(names, options).length > 0 && format === canonical) return unknownLayout(path, names, options);
  if (!found.includes("src_ip") || !found.includes("dst_ip")) {
    return lacks("source or destination addresses", addresses ?? "export it again with both");
  }
  if (found.includes("ts_start") || options.rowOrderTime) return undefined;
  if (format === canonical) return unknownLayout(path, names, options);
  const wayOut = "or give --row-order-time to take the order of the rows for time";
  return lacks("start times", `${times ?? "export it again with them"}, ${wayOut}`);
}
