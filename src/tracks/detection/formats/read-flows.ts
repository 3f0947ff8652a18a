import type { Caveat } from "../../../support/caveats.js";
import { storeCaveats } from "../../../support/caveats.js";
import { unique } from "../../../support/collections.js";
import { type Database, sqlText } from "../../../support/database.js";
import { UserError } from "../../../support/errors.js";
import type { FoundFile } from "../../../support/input/find-files.js";
import type { JobOptions } from "../../../support/log.js";
import { sum } from "../../../support/numbers.js";
import type { Table } from "../../../support/tables.js";
import { counted } from "../../../support/text.js";
import { setTimeZone } from "./dates.js";
import { candidateFormats, mappedColumns } from "./layout/columns.js";
import type { ReadOptions } from "./options.js";
import type { FileAccount, ReadReport } from "./report.js";
import { normaliseAddresses } from "./rows/addresses.js";
import { captureFolders, folderOf } from "./rows/captures.js";
import { type LoadedFile, loadRows } from "./rows/load.js";
import { pairDirections } from "./rows/pairing.js";
import { dropRepeats } from "./rows/repeats.js";
import { dropSecondReports } from "./rows/second-reports.js";
import { findSensorLimits, type SensorLimits } from "./rows/sensor-limits.js";
import { type Tallies, tallyRows } from "./rows/tally.js";
import { addUpdates } from "./rows/updates.js";
import { createRowViews, takeRowOrderForTime } from "./rows/views.js";
import { fileWarnings, spellingWarnings, unreadWarnings, valueWarnings } from "./rows/warnings.js";
import type { FileRow, FlowTables, ReadFlowRow, RejectedRow } from "./tables.js";

export interface Reading extends FlowTables<ReadFlowRow> {
  /** What `flows` and `rejects` are views of. Dropping it frees their memory. */
  rows: Table<FileRow>;
  rejects: Table<RejectedRow>;
  report: ReadReport;
  /**
   * The rejected rows other than cut-off last lines, which a live log always has: how many, and the
   * first few.
   */
  badRows: { count: number; first: RejectedRow[] };
  /**
   * The name of each folder's capture, by its value of `capture` in `flows`. Other values are their
   * own names.
   */
  captureNames: Map<string, string>;
  sensorLimits: SensorLimits;
  /** Why the unread file that is likeliest to hold flows couldn't be read. */
  firstRefusal: string | undefined;
  /** Stands for what `dataset_hash` leaves out: each flow's file, line, uid and family. */
  originsHash: string;
}

function accountOf(
  { input, parts, otherRows }: LoadedFile,
  tallies: Tallies,
  joinedIn: (part: number) => number,
): FileAccount {
  const total = (count: "kept" | "skipped" | "rejected"): number =>
    sum(parts.map(({ id }) => tallies.get(id)?.[count] ?? 0));
  const joined = sum(parts.map(({ id }) => joinedIn(id)));
  return {
    path: input.name,
    format: parts[0]?.format.name ?? "",
    rows_read: total("kept") + total("skipped") + total("rejected") + otherRows,
    flows_kept: total("kept") - joined,
    rows_skipped: total("skipped") + otherRows + joined,
    rows_rejected: total("rejected"),
    ...(joined > 0 && { rows_joined: joined }),
  };
}

/**
 * Reads flow files into DuckDB: files become rows, and rows become flows. `scratch` is a folder for
 * working copies.
 */
export async function readFlows(
  database: Database,
  found: FoundFile[],
  scratch: string,
  options: ReadOptions,
  job: JobOptions = {},
): Promise<Reading> {
  // Bad options are errors even if no file would need them.
  candidateFormats(options);
  mappedColumns(options);
  await setTimeZone(database, options.timezone);

  const loaded = await loadRows(database, found, scratch, options, job);
  const { rows, files, unread } = loaded;
  const parts = files.flatMap((file) => file.parts);
  const { addresses, warnings: addressWarnings } = await normaliseAddresses(database, rows);
  const tallies = await tallyRows(database, rows);
  const timeless = parts.filter((part) => !part.plan.hasTimes).map((part) => part.id);
  if (timeless.length > 0) await takeRowOrderForTime(database, rows, timeless);
  const folders = captureFolders(
    files.map((file) => folderOf(file.input)),
    options,
  );
  const views = await createRowViews(database, loaded, tallies, folders, options);

  const formats = options.asFirstRelease ? [] : unique(parts.map((part) => part.format));
  const repeating = formats.filter((format) => format.isSnapshot);
  const oneWay = formats.filter((format) => format.oneWay && !options.oneWay);
  const inParts = formats.filter((format) => format.updates);
  const whole = await addUpdates(database, views.flows, inParts);
  const firsts = await dropSecondReports(database, whole.flows, formats);
  const single = await dropRepeats(database, firsts.flows, repeating);
  const paired = await pairDirections(database, single.flows, oneWay);
  const steps = [whole, firsts, single, paired];
  const joinedIn = (part: number): number => sum(steps.map((step) => step.joined.get(part) ?? 0));

  const total = (count: "rejected" | "unlabelled" | "synthetic"): number =>
    sum([...tallies.values()].map((tally) => tally[count]));
  const rejected = async (clauses: string): Promise<RejectedRow[]> =>
    total("rejected") > 0
      ? database.rows(`SELECT file, line, reason FROM ${views.rejects} ${clauses}`)
      : [];
  const cutOff = await rejected("WHERE cut_off ORDER BY file");
  const assumeBenign = options.assumeBenign === true;
  const caveats: Caveat[] = [];
  if (total("synthetic") > 0)
    caveats.push({ kind: "synthetic_data", text: "The traffic is synthetic." });
  if (timeless.length > 0)
    caveats.push({
      kind: "reading",
      text: "Times are made up from the order of the rows (--row-order-time).",
    });
  if (assumeBenign && total("unlabelled") > 0)
    caveats.push({ kind: "labels", text: "Unlabelled flows are assumed to be benign." });
  const report: ReadReport = {
    files: files.map((file) => accountOf(file, tallies, joinedIn)),
    passed_over: unread.map(({ input, reason }) => ({ path: input.name, reason })),
    rejected_row_count: total("rejected"),
    warnings: [
      ...unreadWarnings(unread),
      ...folders.warnings,
      ...fileWarnings(files, tallies, (part) => single.joined.has(part)),
      ...cutOff.map(
        ({ file, line }) => `${file}: the last line (${line}) is cut off, and was left out.`,
      ),
      ...addressWarnings,
      ...(await spellingWarnings(database, rows)),
      ...(await valueWarnings(database, rows, assumeBenign)),
    ],
    ...storeCaveats(caveats),
  };
  return {
    ...views,
    flows: paired.flows,
    addresses,
    rows,
    report,
    badRows: {
      count: total("rejected") - cutOff.length,
      first: await rejected("WHERE NOT cut_off ORDER BY ALL LIMIT 3"),
    },
    captureNames: folders.names,
    sensorLimits: await findSensorLimits(database, paired.flows, parts),
    firstRefusal: (unread.find((file) => file.kind === "log") ?? unread[0])?.refusal,
  };
}

/** Writes every rejected row's file, line and reason as JSON lines. */
export async function writeRejects(
  database: Database,
  { rejects }: Reading,
  path: string,
): Promise<void> {
  await database.run(
    `COPY (SELECT file, line, reason FROM ${rejects} ORDER BY ALL) TO ${sqlText(path)} (FORMAT json)`,
  );
}

const hasFlows = ({ files }: ReadReport): boolean => files.some((file) => file.flows_kept > 0);

/** Throws, naming the first few bad rows. `rejectsPath` is where the user can see them all. */
export function refuseBadRows({ badRows, report }: Reading, rejectsPath: string): never {
  const lines = badRows.first.map(({ file, line, reason }) => `  ${file}, line ${line}: ${reason}`);
  const advice = hasFlows(report)
    ? "Mend the file, or give --skip-bad-rows to go on without them."
    : "No row gave a flow: mend the file, or export it again.";
  const heading = `${counted(badRows.count, "row")} can't be read:`;
  throw new UserError(
    [heading, ...lines, `${advice} All are listed in ${rejectsPath}.`].join("\n"),
  );
}

/** Throws if no flow was kept. */
export function requireFlows({ report, firstRefusal }: Reading): void {
  if (hasFlows(report)) return;
  const [first] = report.files;
  if (!first) throw new UserError(`No file holds flows. ${firstRefusal}`);
  const skipped = `${counted(first.rows_skipped, "row")} that the ${first.format} format skips`;
  const what =
    first.rows_read === 0
      ? "a header and no rows"
      : `${skipped}, and ${first.rows_rejected} rejected`;
  throw new UserError(
    `No flows were found: ${first.path} has ${what}. Name files that hold flow records.`,
  );
}
