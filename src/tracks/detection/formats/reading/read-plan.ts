import { unique } from "../../../../support/collections.js";
import type { Database } from "../../../../support/database.js";
import type { Role, TextOf } from "../format.js";
import { textOf } from "../sql/cells.js";
import type { RowSource } from "../sql/flow-query.js";
import { type DecimalMark, decimalMarkIn } from "../sql/numbers.js";
import { readClock } from "./clock.js";
import { columnsByRole, fieldOf, hasColumn, keyOf, mappedColumns } from "./columns.js";
import { type Container, containerOf, linesOf } from "./containers.js";
import type { Layout, OpenFile } from "./open-file.js";
import type { ReadOptions } from "./options.js";

export interface ReadPlan {
  /** Files with the same signature can be read by one query. */
  signature: string;
  container: Container;
  source: Omit<RowSource, "query">;
  hasTimes: boolean;
  warnings: string[];
}

/** JSON leaves unset keys out, so the first lines may not show them all. */
async function withAllKeys(database: Database, { layout, readable }: OpenFile): Promise<Layout> {
  if (layout.container !== "json") return layout;
  const rows = await database.rows<{ key: string }>(`
    SELECT DISTINCT unnest(keys) AS key
    FROM (SELECT DISTINCT json_keys(line) AS keys FROM ${linesOf([readable])} WHERE json_valid(line))
    ORDER BY key LIMIT 10000`);
  const paths = [...layout.keys, ...rows.map(({ key }) => [key]), ...(layout.format.nestedKeys ?? [])];
  const usable = paths.filter((path) => !/\p{C}/u.test(path.join("")));
  const keys = unique(usable.map((path) => JSON.stringify(path))).map((path) => JSON.parse(path) as string[]);
  return { ...layout, keys, names: keys.map((path) => path.join(".")) };
}

const expectedFields = [
  ["protocol"],
  ["dst_port"],
  ["bytes_out", "bytes_total"],
  ["pkts_out", "pkts_total"],
  ["flow_duration", "ts_end"],
];

function columnWarnings({ names, container }: Layout, cells: RowSource["cells"], options: ReadOptions): string[] {
  const fields = Object.keys(cells).map(fieldOf);
  const lacking = expectedFields.filter((either) => !either.some((field) => fields.includes(field))).map(([f]) => f);
  const used = unique(Object.values(cells).map(({ column }) => column));
  const isTwice = (column: string): boolean => names.filter((name) => keyOf(name) === keyOf(column)).length > 1;
  const twice = container === "json" ? [] : used.filter(isTwice);
  const has = hasColumn(names);
  const absent = Object.values(mappedColumns(options)).filter((column) => !has(column));
  return [
    ...(lacking.length > 0 && names.length > used.length
      ? [`no column was found for ${lacking.join(", ")}, which will be null unless "columns:" names one`]
      : []),
    ...twice.map((column) => `more than one column is named ${column}, and the first was read`),
    ...absent.map((column) => `there is no column "${column}", which "columns:" names`),
  ];
}

/** The columns that are read have the first say, then the others. A semicolon suggests a decimal comma. */
function decimalMarkOf(layout: Layout, numbers: string[]): DecimalMark {
  if (layout.container !== "delimited") return ".";
  const likely = layout.delimiter === ";" && numbers.some((cell) => cell.includes(",")) ? "," : ".";
  return decimalMarkIn(numbers) ?? decimalMarkIn(layout.sample.flat()) ?? likely;
}

/** Settles all that a query needs to know about a file: its columns, its decimal mark and its clock. */
export async function planReading(database: Database, file: OpenFile, options: ReadOptions): Promise<ReadPlan> {
  const layout = await withAllKeys(database, file);
  const { format, names } = layout;
  const container = containerOf(layout);
  const has = hasColumn(names);
  const text: TextOf = (name) => {
    const cell = container.cell(name);
    return cell ? textOf(cell) : "NULL::VARCHAR";
  };

  const cells: RowSource["cells"] = {};
  for (const [role, name] of Object.entries(columnsByRole(format, has, options)) as [Role, string][]) {
    const cell = container.cell(name);
    if (cell) cells[role] = { ...cell, column: names.find((other) => keyOf(other) === keyOf(name)) ?? name };
  }
  const mapped = mappedColumns(options);
  for (const [role, sql] of Object.entries(format.derives?.(text, has) ?? {}) as [Role, string][]) {
    if (!(role in mapped)) cells[role] = { sql, kind: "text", column: cells[role]?.column ?? role };
  }
  if (Object.keys(cells).some((role) => role.startsWith("flow_duration"))) delete cells.ts_end;

  const sampled = (column: string): string[] => {
    const index = names.indexOf(column);
    return layout.container === "delimited" ? layout.sample.flatMap((row) => row[index] ?? []) : [];
  };
  const numbers = Object.entries(cells).filter(([role]) => /^(ts|bytes|pkts|flow_duration)_/.test(role));
  const numberCells = numbers.flatMap(([, { column }]) => sampled(column));
  const decimalMark = decimalMarkOf(layout, numberCells);

  const start = cells.ts_start ?? cells.ts_start_ms;
  const times =
    start?.kind === "text" ? `SELECT ${start.sql} AS time FROM (${container.query([file.readable])})` : null;
  const sample = async (query: string): Promise<string[]> =>
    layout.container === "delimited"
      ? sampled(start?.column ?? "")
      : (await database.rows<{ time: string }>(`FROM (${query} LIMIT 2000) WHERE time NOT NULL`)).map(
          (row) => row.time,
        );
  // Epoch numbers and ISO times with seconds leave no doubt, and need no second look at the file.
  const isDoubtful = (time: string): boolean => time.includes(":") && !/^\d{4}\D.*:\d\d:/.test(time);
  const { clock, warnings } =
    times !== null && (format.officeClock || (await sample(times)).some(isDoubtful))
      ? await readClock(database, file, times, options)
      : { clock: { order: options.dateOrder ?? null, officeHours: false }, warnings: [] };

  const skipped = format.skips?.(text) ?? "false";
  const source = { cells, skipped, fateOfFault: container.fateOfFault, decimalMark, clock };
  return {
    signature: JSON.stringify([source, container.query([]), layout.container === "parquet" && layout]),
    container,
    source,
    hasTimes: start !== undefined,
    warnings: [...columnWarnings(layout, cells, options), ...warnings],
  };
}
