import type { Catalogue } from "../../../attack/catalogue.js";
import { parentTechniqueId } from "../../../attack/technique.js";
import { wordsIn } from "../../../support/search/words.js";
import type { IncidentReport } from "../tools/submit-incident-report.js";
import { choiceOf, ROOT_CAUSES } from "../vocabulary.js";
import { isUnlistedPart, spellingOf } from "./actions.js";
import type { Marking } from "./evidence.js";
import type { Grade } from "./row.js";

const enoughOverlap = 0.5;
const fillerWords = new Set(
  "a an and as at by for from in into is it its of on or that the to was were which with".split(
    " ",
  ),
);

/**
 * F1 of two sets of names. Null where the gold is lacking or empty: in a false alarm there is nothing to find, and
 * saying nothing would otherwise earn half of all marks.
 */
function namesF1(
  given: readonly string[],
  gold: readonly string[] | null,
  keyOf: (name: string) => string,
): number | null {
  const [said, wanted] = [new Set(given.map(keyOf)), new Set(gold?.map(keyOf))];
  return wanted.size === 0
    ? null
    : (2 * [...said].filter((name) => wanted.has(name)).length) / (said.size + wanted.size);
}

export function assetF1(
  kind: "host" | "user",
  given: readonly string[],
  gold: readonly string[] | null,
  marking: Marking,
): number | null {
  const keyOf = (name: string): string => spellingOf(kind, name, marking.view);
  const wanted = new Set(gold?.map(keyOf));
  const counted = given.filter(
    (one) => wanted.has(keyOf(one)) || !isUnlistedPart({ kind, name: keyOf(one) }, marking),
  );
  return namesF1(counted, gold, keyOf);
}

/** Half credit where one id is the other's parent. Each id is matched once. Both are null without gold. */
export function techniqueScores(
  given: readonly string[],
  gold: readonly string[] | null,
  catalogue: Catalogue,
): { f1: number | null; recall: number | null } {
  const current = (ids: readonly string[]): Set<string> =>
    new Set(ids.map((id) => catalogue.currentId(id)));
  const [said, wanted] = [current(given), current(gold ?? [])];
  if (wanted.size === 0) return { f1: null, recall: null };
  const spare = new Set([...said].filter((id) => !wanted.has(id)));
  let credit = said.size - spare.size;
  for (const missed of [...wanted].filter((id) => !said.has(id))) {
    const kin = [...spare].find(
      (id) => id === parentTechniqueId(missed) || parentTechniqueId(id) === missed,
    );
    if (kin !== undefined && spare.delete(kin)) credit += 0.5;
  }
  return { f1: (2 * credit) / (said.size + wanted.size), recall: credit / wanted.size };
}

/** A key with neither all the evidence nor a root cause can't call a technique wrong, so it gives no F1. */
export function gradeTechniques(
  given: readonly string[],
  { key, view: { catalogue } }: Marking,
): Pick<Grade, "technique_f1" | "technique_recall"> {
  const { attack_techniques: gold, acceptable_techniques = [] } = key.hidden_ground_truth;
  const free = new Set(acceptable_techniques.map((id) => catalogue.currentId(id)));
  for (const id of gold ?? []) free.delete(catalogue.currentId(id));
  const counted = given.filter((id) => !free.has(catalogue.currentId(id)));
  const { f1, recall } = techniqueScores(counted, gold, catalogue);
  const hasWholeStory = key.evidence_is_complete || key.hidden_ground_truth.root_cause !== null;
  return { technique_f1: hasWholeStory ? f1 : null, technique_recall: recall };
}

export function gradeRootCause(
  report: IncidentReport | null,
  { key, retrieved }: Marking,
): Pick<Grade, "root_cause_correct" | "root_cause_graded_by"> {
  const gold = key.hidden_ground_truth.root_cause;
  const { category, log_id = "", summary = report?.summary ?? "" } = report?.root_cause ?? {};
  const goldCategory = choiceOf(ROOT_CAUSES, gold?.category);
  if (gold && goldCategory) {
    const needsProof = gold.log_ids.length > 0;
    const isProven = !needsProof || (gold.log_ids.includes(log_id) && retrieved.has(log_id));
    return {
      root_cause_correct: category === goldCategory && isProven,
      root_cause_graded_by: needsProof ? "category_and_event" : "category",
    };
  }
  // F1, not recall, so that a long summary full of guesses doesn't pass.
  const overlap = namesF1(contentWords(summary), contentWords(gold?.summary ?? ""), (word) => word);
  if (overlap === null) return { root_cause_correct: null, root_cause_graded_by: null };
  return { root_cause_correct: overlap >= enoughOverlap, root_cause_graded_by: "word_overlap" };
}

function contentWords(text: string): string[] {
  return wordsIn(text).filter((word) => !fillerWords.has(word));
}
