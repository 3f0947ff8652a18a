import type { RoleDefinition } from "../../engine/plan/roles.js";
import { houseRules } from "./brief.js";
import { investigationTools } from "./tools/registry.js";
import { submitIncidentReport } from "./tools/submit-incident-report.js";
import type { InvestigationView } from "./tools/view.js";

/** The names of an answer key's parts. A prompt that holds one is teaching to the test. */
const forbiddenWords = ["hidden_ground_truth", "gold_evidence", "gold_timeline", "scenario_name", "twin_id"];

/** What a contestant on this track is told, may call and must answer. */
export const investigationRoles: RoleDefinition<InvestigationView> = {
  name: "investigation",
  tools: () => investigationTools.all(),
  answer: submitIncidentReport,
  houseRules,
  forbiddenWords,
  // Twenty turns of a frontier model, each of which reads all that came before.
  costCapUsd: 3,
};
