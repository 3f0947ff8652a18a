// Version 1 of the track, kept to check the runs and bundles made with it. Never change what it does.
import { timelineOrder } from "./evidence.js";
import { assetF1, techniqueScores } from "./findings.js";
import { isQuoteOf, plainQuote, squeezed } from "./quotes.js";
import type { GradingRules } from "./rules.js";

const shortestQuote = 12;

export const rulesVersion1: GradingRules = {
  isQuoteOf(event, written) {
    const quote = plainQuote(written);
    return quote.length < shortestQuote
      ? squeezed(quote) === squeezed(event.message)
      : isQuoteOf(event, written);
  },
  isParticular: () => true,
  completeKey: (key) => ({ key }),
  isExcused: () => false,
  gradeFindings(report, marking) {
    const truth = marking.key.hidden_ground_truth;
    const techniques = report?.attack_techniques ?? [];
    return {
      technique_f1: techniqueScores(techniques, truth.attack_techniques, marking.view.catalogue).f1,
      host_f1: assetF1("host", report?.compromised_hosts ?? [], truth.compromised_hosts, marking),
      user_f1: assetF1("user", report?.compromised_users ?? [], truth.compromised_users, marking),
      timeline_order: timelineOrder(report?.timeline ?? [], marking),
    };
  },
};
