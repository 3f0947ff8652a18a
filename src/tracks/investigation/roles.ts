import type { RoleDefinition } from "../../engine/plan/roles.js";
import type { AnswerTool, Tool } from "../../engine/tool.js";
import { houseRules } from "./house-rules.js";
import { investigationTools } from "./tools/registry.js";
import { submitIncidentReport } from "./tools/submit-incident-report.js";
import type { InvestigationView } from "./tools/view.js";
import { answerVersion1, houseRulesVersion1 } from "./version-1/role.js";
import { toolsVersion1 } from "./version-1/tools.js";

/** Of the tools, the prompt and the grader. `version-1/` keeps what the first had in their place. */
export const TRACK_VERSION = 2;

export function toolsOfVersion(version: number): Tool<InvestigationView>[] {
  const tools = investigationTools.all();
  if (version > 1) return tools;
  return tools.map((tool) => toolsVersion1.find(({ name }) => name === tool.name) ?? tool);
}

export function answerOfVersion(version: number): AnswerTool {
  return version > 1 ? submitIncidentReport : answerVersion1;
}

/** The names of an answer key's parts. A prompt that holds one is teaching to the test. */
const forbiddenWords = [
  "hidden_ground_truth",
  "gold_evidence",
  "gold_timeline",
  "scenario_name",
  "twin_id",
];

/** What a contestant on this track is told, may call and must answer. */
export const investigationRoles: RoleDefinition<InvestigationView> & { version: number } = {
  name: "investigation",
  version: TRACK_VERSION,
  tools: (_config, version) => toolsOfVersion(version),
  answer: answerOfVersion,
  houseRules: (version) => (version > 1 ? houseRules : houseRulesVersion1),
  forbiddenWords,
  // Twenty turns of a frontier model, each of which reads all that came before.
  costCapUsd: 3,
};
