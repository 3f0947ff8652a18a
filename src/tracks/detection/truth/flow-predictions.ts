import { join } from "node:path";
import { runFiles, runFormatVersion } from "../../../engine/run/metadata.js";
import { jsonLinesSource, writeParquet } from "../../../support/database.js";
import type { Corpus } from "../corpus/corpus.js";
import { isKnownFlow } from "../label-names.js";
import { optionalOriginsSource } from "./labelled-flows.js";

/**
 * Writes a row for each attempt and labelled flow, with where that flow was read.
 * Needs the table `case_labels`, which `loadTruth` makes.
 */
export function writeFlowPredictions(
  { tables }: Corpus,
  indexPath: string,
  runDir: string,
): Promise<void> {
  const origins = optionalOriginsSource(tables, indexPath);
  const keys = ["rendering_id", "eval_unit_id", "unit_type", "provider", "persona"];
  const graded = jsonLinesSource(join(runDir, runFiles.graded), {
    ...Object.fromEntries([...keys, "outcome"].map((key) => [key, "VARCHAR"])),
    predicted_malicious_flow_ids: "BIGINT[]",
  });
  const query = `
    WITH attempts AS (SELECT * FROM ${graded} WHERE outcome <> 'error'),
    named AS (
      SELECT rendering_id, unnest(predicted_malicious_flow_ids) AS flow_id, true AS is_named
      FROM attempts)
    SELECT ${runFormatVersion} AS format_version, ${keys.map((key) => `attempts.${key}`)},
      case_labels.flow_id, (is_named IS NOT NULL)::INTEGER AS predicted,
      (label = 'malicious')::INTEGER AS gold, file, line, uid, injected_attack
    FROM (SELECT ${keys} FROM attempts) AS attempts JOIN cases USING (eval_unit_id)
    JOIN (FROM case_labels LEFT JOIN ${origins} USING (flow_id)) AS case_labels USING (ordinal)
    LEFT JOIN named
      ON named.rendering_id = attempts.rendering_id AND named.flow_id = case_labels.flow_id
    WHERE ${isKnownFlow}`;
  return writeParquet(tables.database, query, join(runDir, "predictions_per_flow.parquet"));
}
