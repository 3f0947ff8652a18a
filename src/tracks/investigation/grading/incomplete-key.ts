// A real recording's key names a few events of the attack. The log itself shows which others belong to it.
import type { LogEvent } from "../../../logs/event.js";
import { unique } from "../../../support/collections.js";
import { isSameAct } from "../episodes/recordings/windows-events.js";
import type { InvestigationView } from "../tools/view.js";
import type { AnswerKey, Fact } from "../truth/answer-key.js";
import { type Marking, storyIds } from "./evidence.js";
import { stepsOfProcessTree } from "./process-tree.js";

export type CompletedKey = Pick<Marking, "key" | "relatedSteps">;

export function completeKey(stored: AnswerKey, view: InvestigationView): CompletedKey {
  if (stored.evidence_is_complete || stored.gold_evidence === null) return { key: stored };
  const log = view.episode.log_corpus;

  function withCopies(ids: readonly string[]): string[] {
    const events = ids.flatMap((id) => view.event(id) ?? []);
    const isCopy = (other: LogEvent): boolean => events.some((event) => isSameAct(event, other));
    return unique([...ids, ...log.filter(isCopy).map(({ log_id }) => log_id)]);
  }

  const facts: Fact[] = [];
  for (const fact of stored.gold_evidence) {
    const log_ids = withCopies(fact.log_ids);
    const same = facts.find((earlier) => earlier.log_ids.some((id) => log_ids.includes(id)));
    if (same) same.log_ids = unique([...same.log_ids, ...log_ids]);
    else facts.push({ ...fact, log_ids });
  }
  const key = { ...stored, gold_evidence: facts, alert_log_ids: withCopies(stored.alert_log_ids) };
  return { key, relatedSteps: stepsOfProcessTree(log, new Set(storyIds(key))) };
}
