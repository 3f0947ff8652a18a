import type { Corpus } from "../corpus/corpus.js";
import type { FlowLabel, PlayedLabel } from "../label-names.js";
import { truthFiles } from "./layout.js";

export interface UnitTruth {
  goldLabel: PlayedLabel;
  /** One for each of the unit's flows, in their order. */
  labels: FlowLabel[];
  /** The commonest family among its malicious flows, if they name any. */
  family: string | null;
}

export type TruthOf = (unitId: string) => UnitTruth;

/** An `infected` flow is unknown, so it is graded as an unlabelled one. */
const labelByInitial: Record<string, FlowLabel> = { m: "malicious", b: "benign" };

/**
 * Reads the labels of a corpus's units, and leaves them in its database as the table `case_labels`.
 */
export async function loadTruth({ tables }: Corpus): Promise<TruthOf> {
  await tables.read(
    `CREATE OR REPLACE TABLE case_labels AS
     SELECT ordinal, flow_id, label::VARCHAR AS label, family
     FROM case_flows JOIN ${tables.file(truthFiles.labels)} USING (flow_id)`,
  );
  // Each label is read as one letter, so that millions of them take little memory.
  const rows = await tables.read<{
    eval_unit_id: string;
    gold_label: PlayedLabel;
    initials: string;
    family: string | null;
  }>(
    `SELECT eval_unit_id, gold_label, initials, family
     FROM (SELECT ordinal, string_agg(label[1], '' ORDER BY flow_id) AS initials
       FROM case_labels GROUP BY ordinal)
     JOIN cases USING (ordinal) JOIN ${tables.file(truthFiles.unitLabels)} USING (eval_unit_id)
     LEFT JOIN (
       SELECT ordinal, family FROM case_labels
       WHERE label = 'malicious' AND family IS NOT NULL GROUP BY ordinal, family
       QUALIFY row_number() OVER (PARTITION BY ordinal ORDER BY count(*) DESC, family) = 1
     ) USING (ordinal)`,
  );
  const byUnit = new Map(rows.map((row) => [row.eval_unit_id, row]));
  return (unitId) => {
    const row = byUnit.get(unitId);
    if (!row) throw new Error(`No labels were read for ${unitId}.`);
    const labels = Array.from(row.initials, (initial) => labelByInitial[initial] ?? "unlabelled");
    return { goldLabel: row.gold_label, labels, family: row.family };
  };
}
