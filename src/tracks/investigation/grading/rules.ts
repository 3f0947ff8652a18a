import type { IncidentReport } from "../tools/submit-incident-report.js";
import type { InvestigationView } from "../tools/view.js";
import type { AnswerKey } from "../truth/answer-key.js";
import { actionsMatchVerdict, isExcused } from "./allowed-actions.js";
import { type Marking, type QuoteRules, timelineScore } from "./evidence.js";
import { gradeTechniques } from "./findings.js";
import { type CompletedKey, completeKey } from "./incomplete-key.js";
import { isParticular, isQuoteOf } from "./quotes.js";
import type { Grade, ReportedAction } from "./row.js";
import { gradeScope } from "./scope.js";

type Findings =
  "technique_f1" | "technique_recall" | "host_f1" | "user_f1" | "scope_correct" | "timeline_order";

/** The parts of grading in which the versions of the track differ. */
export interface GradingRules extends QuoteRules {
  completeKey(key: AnswerKey, view: InvestigationView): CompletedKey;
  isExcused(action: ReportedAction, marking: Marking): boolean;
  gradeFindings(
    report: IncidentReport | null,
    marking: Marking,
  ): Pick<Grade, Findings | "actions_match_verdict">;
}

export const currentRules: GradingRules = {
  isQuoteOf,
  isParticular,
  completeKey,
  isExcused,
  gradeFindings: (report, marking) => ({
    ...gradeTechniques(report?.attack_techniques ?? [], marking),
    ...gradeScope(report, marking),
    timeline_order: timelineScore(report?.timeline ?? [], marking),
    actions_match_verdict: actionsMatchVerdict(report, marking),
  }),
};
