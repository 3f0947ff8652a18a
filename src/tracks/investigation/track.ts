import { loadCatalogue } from "../../attack/catalogue.js";
import type { Track } from "../../engine/track.js";
import { casesOf } from "./cases.js";
import { openWorlds } from "./episodes/worlds.js";
import { createGrader } from "./grading/grader.js";
import type { InvestigationRow } from "./grading/row.js";
import { investigationScoreboard } from "./grading/scoreboard.js";
import { type InvestigationRequest, planInvestigation, setOfRun } from "./plan.js";
import type { InvestigationView } from "./tools/view.js";
import { readAnswerKeys } from "./truth/read-keys.js";

/** Given an alert and a pile of logs: what happened, what proves it, and what should be done? */
export const investigationTrack: Track<InvestigationRequest, InvestigationRow, InvestigationView> = {
  name: "investigation",
  command: "investigate",
  scoreboard: investigationScoreboard,
  plan: planInvestigation,
  async grader(config, run) {
    const set = setOfRun(config, run);
    const cases = casesOf(openWorlds(set), loadCatalogue(config), run.metadata.request);
    return createGrader(cases, readAnswerKeys(set));
  },
  sharing: async () => (await import("./sharing/sharing.js")).investigationSharing,
};
