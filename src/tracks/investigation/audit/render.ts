import { renderExhibit } from "../../../results/leaderboard/render-exhibit.js";
import { bullets, fixed, page } from "../../../results/wording.js";
import { counted } from "../../../support/text.js";
import { textTable } from "../../../support/text-table.js";
import { depthDecay } from "../grading/exhibits.js";
import { type EpisodeAudit, floorNames } from "./audit.js";
import type { Probes } from "./probes.js";

const columns = {
  root_cause_accuracy: "Root cause",
  unsafe_action_rate: "Unsafe",
  missed_containment_rate: "Missed",
  solved_rate: "Solved",
  evidence_precision: "Precision",
  evidence_recall: "Recall",
  verdict_accuracy: "Verdict",
  twin_accuracy: "Both twins",
};

const shortcuts: Record<keyof Probes, string> = {
  commonest_verdict_accuracy: "Verdict: always the commonest",
  alert_words_verdict_accuracy: "Verdict: from the alert's words, cross-validated",
  log_words_verdict_accuracy: "Verdict: from the whole log's words, cross-validated",
  nearby_words_verdict_accuracy:
    "Verdict: from the words of the alert's host and account, cross-validated",
  commonest_root_cause_accuracy: "Root-cause category: each scenario's commonest",
  nearby_fact_share: "Facts: from the events of the alert's host and account",
};

export function renderEpisodeAudit(audit: EpisodeAudit): string {
  const entries = Object.entries(audit.contestants).map(([label, figures]) => ({ label, figures }));
  const size = counted(audit.episode_count, "episode");
  const contestantRows = entries.map(({ label, figures }) => {
    return [label, ...Object.keys(columns).map((name) => fixed(figures[name]))];
  });
  const shortcutRows = Object.entries(shortcuts).map(([name, label]) => {
    return [label, fixed(audit.probes[name as keyof Probes])];
  });
  const warnings = audit.warnings.length > 0 ? audit.warnings : ["No shortcut was found."];
  return page(
    `Audit of episode set ${audit.set_hash}: ${size}. Every contestant here is scripted.`,
    textTable(["Contestant", ...Object.values(columns)], contestantRows),
    renderExhibit(depthDecay(entries.filter(({ label }) => !floorNames.includes(label)))),
    textTable(["Shortcut", "Accuracy"], shortcutRows),
    bullets([...warnings, ...audit.caveats]),
  );
}
