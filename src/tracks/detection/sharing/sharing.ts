import ipaddr from "ipaddr.js";
import type { Config } from "../../../config/schema.js";
import type { StoredRun } from "../../../engine/run/metadata.js";
import type { Example } from "../../../results/report/question.js";
import type { Mask, Sharing } from "../../../results/sharing.js";
import { withDatabase } from "../../../support/database.js";
import { counted } from "../../../support/text.js";
import { TextMask } from "../../../support/text-mask.js";
import { IndexTables } from "../corpus/index-tables.js";
import { indexFiles } from "../corpus/layout.js";
import type { DetectionView } from "../corpus/view.js";
import { indexOfRun } from "../data.js";
import { type DetectionRow, isCorrect, isOnlyInfected, isPositive } from "../grading/row.js";
import { publicManifest } from "./public-form.js";
import { detectionQuestions } from "./questions.js";
import { findIndexFor, recreate } from "./recreate-run.js";

export const detectionSharing: Partial<Sharing<DetectionRow, DetectionView>> = {
  publicManifest,
  findData: findIndexFor,
  maskOf,
  recreate,
  questions: detectionQuestions,
  exampleOf,
};

/** The key is made of the captures' ids, which are hashes of all their flows and are in no bundle or report. */
async function maskOf(config: Config, run: StoredRun): Promise<Mask> {
  const { path, manifest } = await indexOfRun(config, run);
  const others = await withDatabase((database) => {
    const tables = new IndexTables(database, path);
    return tables.read<{ name: string }>(
      `FROM (SELECT src_ip AS name FROM ${tables.file(indexFiles.hosts)}
         UNION SELECT dst_ip FROM ${tables.file(indexFiles.destinations)})
       WHERE NOT regexp_full_match(name, '(\\d+\\.){3}\\d+')`,
    );
  });
  const names = others
    .map(({ name }) => name)
    .filter((name) => name !== "" && !ipaddr.IPv6.isValid(name));
  return new TextMask(
    ["sharing", ...manifest.captures.map(({ capture_id }) => capture_id).sort()].join(" "),
    names,
  );
}

function exampleOf(row: DetectionRow): Example | null {
  if (isOnlyInfected(row) || (!isPositive(row) && isCorrect(row))) return null;
  const named =
    row.verdict === "malicious"
      ? `, naming ${counted(row.predicted_malicious_flow_ids.length, "flow")}`
      : "";
  return {
    kind: isCorrect(row) ? "Caught" : isPositive(row) ? "Missed" : "False alarm",
    isGood: isCorrect(row),
    subject: `${counted(row.flow_count, "flow")} from ${row.src_ip} in ${row.capture}`,
    truth: row.attack_family === null ? row.gold_label : `${row.gold_label} (${row.attack_family})`,
    answer: row.verdict === null ? `none (${row.outcome})` : `${row.verdict}${named}`,
    reasoning: row.rationale,
  };
}
