import { groupBy } from "../../../support/collections.js";
import type { Corpus } from "../corpus/corpus.js";
import type { Loudness } from "../label-names.js";
import { originsFile } from "./layout.js";
import type { IndexManifest } from "./manifest.js";

/** A unit's malicious flows of one family, or of one injected attack. */
export interface UnitAttack {
  family: string | null;
  /** Its entry in the manifest's `injection.attacks`. Null for real traffic. */
  injected: { id: number; loudness: Loudness } | null;
  flowIds: number[];
}

/** Needs the table `case_labels`, which `loadTruth` makes. */
export async function loadAttacks(
  { tables }: Corpus,
  { injection }: IndexManifest,
): Promise<(id: string) => UnitAttack[]> {
  const origins = injection ? `JOIN ${tables.file(originsFile)} USING (flow_id)` : "";
  const attackId = injection ? "injected_attack" : "NULL::INTEGER";
  type Row = Omit<UnitAttack, "injected"> & { eval_unit_id: string; id: number | null };
  const rows = await tables.read<Row>(`
    SELECT eval_unit_id, family, ${attackId} AS id, list(flow_id::DOUBLE) AS flowIds
    FROM case_labels JOIN cases USING (ordinal) ${origins}
    WHERE label = 'malicious' GROUP BY ALL ORDER BY family, id`);
  const injected = new Map(injection?.attacks.map(({ id, loudness }) => [id, { id, loudness }]));
  const byUnit = groupBy(rows, (row) => row.eval_unit_id);
  return (unitId) =>
    (byUnit.get(unitId) ?? []).map(({ family, id, flowIds }) => ({
      family,
      injected: (id !== null && injected.get(id)) || null,
      flowIds,
    }));
}
