import { createHash } from "node:crypto";
import { type Database, withDatabase } from "../../../../support/database.js";
import { UserError } from "../../../../support/errors.js";
import { openInput } from "../../../../support/input/input.js";
import { type Logger, silent } from "../../../../support/log.js";
import { counted, grouped } from "../../../../support/text.js";
import { IndexTables } from "../../corpus/index-tables.js";
import { indexFiles } from "../../corpus/layout.js";
import { setTimeZone } from "../../formats/dates.js";
import { listed } from "../../formats/layout/refusals.js";
import { type TableFile, withTableFile } from "../../formats/table-file.js";
import type { Detector, DetectorContext } from "../detector.js";
import { holdsAlerts, readAlerts } from "./alert-rows.js";
import { readFlowScores } from "./flow-scores.js";
import { matchAlerts } from "./match-alerts.js";
import { warnOfUnreadColumns } from "./unread-columns.js";

const defaultThreshold = 0.5;

interface Predictions {
  /**
   * By `flow_id`, so that masking addresses changes nothing. -Infinity for a flow with no alert.
   */
  scores: Float64Array;
  caveats: string[];
}

/** An EVE log has a `flow_id` too, but it is Suricata's own. */
function holdsScores(columns: readonly string[]): boolean {
  return columns.includes("flowid") && columns.includes("score") && !columns.includes("eventtype");
}

async function readPredictions(
  database: Database,
  file: TableFile,
  index: DetectorContext["index"],
  log: Logger,
): Promise<Predictions> {
  const { path } = file;
  await setTimeZone(database);
  const tables = new IndexTables(database, index.path);
  const source = tables.file(indexFiles.flows);
  const [{ count } = { count: 0 }] = await tables.read<{ count: number }>(
    `SELECT count(*) AS count FROM ${source}`,
  );
  const twice = ["flowid", "score"].find(
    (key) => file.columns.indexOf(key) !== file.columns.lastIndexOf(key),
  );
  if (twice)
    throw new UserError(`${path} has two columns named ${twice.replace("id", "_id")}: keep one.`);
  if (holdsScores(file.columns)) {
    warnOfUnreadColumns(file, ["flowid", "score"], log);
    return { scores: await readFlowScores(file, count), caveats: [] };
  }
  // Scores under another name, beside a flow's own fields, must not pass for an alert on every
  // flow.
  if (
    !holdsAlerts(file.columns) ||
    (file.columns.includes("flowid") && !file.columns.includes("eventtype"))
  ) {
    const found = file.names.length > 0 ? ` It has ${listed(file.names)}.` : "";
    const alerts =
      "alerts with src_ip, dst_ip, dst_port and time, or Suricata's eve.json, or Zeek's notice.log";
    throw new UserError(
      `${path} holds no predictions: give the columns flow_id and score, or ${alerts}.${found}`,
    );
  }

  const alerts = await readAlerts(file, log);
  const { scores, unmatched } = await matchAlerts(database, file, alerts, { source, count });
  const tally = `${grouped(unmatched.length)} of ${counted(alerts.length, "alert")} matched no flow`;
  const [first] = unmatched;
  if (alerts.length === 0) log.warn(`${path} holds no alerts, so it flags nothing.`);
  else if (first === undefined) log.info(`${path}: ${tally}.`);
  else
    log.warn(
      `${tally}. The first is in ${file.place(first)}. Times that name no zone are read as UTC.`,
    );
  const unseen =
    "unless what raised these alerts read the files of export-flows, it never saw the injected attacks: " +
    "then read only its false alarms here.";
  const caveats = [
    ...(first === undefined ? [] : [`${tally}, and count for nothing.`]),
    ...(index.hasInjectedFlows ? [unseen] : []),
  ];
  return { scores, caveats };
}

async function hashFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const bytes of (await openInput(path)).bytes()) hash.update(bytes);
  return hash.digest("hex");
}

/** Brings a score of any scale between 0 and 1, with the threshold at a half. */
function rescale(score: number, threshold: number): number {
  if (score === Number.NEGATIVE_INFINITY) return 0;
  const rescaled = 0.5 + Math.atan(score - threshold) / Math.PI;
  return score >= threshold ? rescaled : Math.min(rescaled, 0.4999);
}

/**
 * Scores or alerts that were made elsewhere. The whole file is checked here, before anything is
 * played.
 */
export async function loadPredictions(
  path: string | undefined,
  context: DetectorContext,
): Promise<Detector> {
  if (!path)
    throw new UserError('The detector predictions needs a file, as in "predictions:scores.csv".');
  const { index, threshold = defaultThreshold, log = silent } = context;
  const sha256 = await hashFile(path);
  const isHeader = (columns: string[]): boolean => holdsScores(columns) || holdsAlerts(columns);
  const { scores, caveats } = await withDatabase((database) =>
    withTableFile(database, { path, contents: "predictions", isHeader, log }, (file) =>
      readPredictions(database, file, index, log),
    ),
  );
  const outlier = scores.find((score) => Number.isFinite(score) && (score < 0 || score > 1));
  if (outlier !== undefined && context.threshold === undefined) {
    throw new UserError(
      `${path} has scores outside 0 to 1, such as ${outlier}: give --threshold on their scale.`,
    );
  }
  if (outlier === undefined && (threshold < 0 || threshold > 1))
    throw new UserError(`The scores in ${path} lie from 0 to 1, so --threshold must too.`);
  // At a threshold of 0, a flow with no alert must still stay below it.
  const isRescaled = outlier !== undefined || threshold === 0;
  return {
    name: "predictions",
    kind: "detector",
    settings: { version: 1, sha256, threshold },
    caveats,
    precomputed: true,
    threshold: isRescaled ? 0.5 : threshold,
    score: ({ flows }) =>
      flows.map(({ flow_id }) => {
        const score = scores[flow_id];
        if (score === undefined)
          throw new Error(`Flow ${flow_id} is not of the index that ${path} was read for.`);
        return isRescaled ? rescale(score, threshold) : Math.max(0, score);
      }),
  };
}
