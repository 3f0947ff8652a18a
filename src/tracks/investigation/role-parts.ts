import { loadPrompts } from "../../config/prompts.js";
import type { Config } from "../../config/schema.js";
import { buildRole, type RoleParts } from "../../engine/personas.js";
import type { Role } from "../../engine/role.js";
import { Registry } from "../../support/registry.js";
import { houseRules } from "./brief.js";
import { investigationTools } from "./tools/registry.js";
import { submitIncidentReport } from "./tools/submit-incident-report.js";
import type { InvestigationView } from "./tools/view.js";

const ablations = new Registry("ablation", [
  { name: "main", withTools: true, withPlaybook: true },
  { name: "tools_off", withTools: false, withPlaybook: true },
  { name: "playbooks_off", withTools: true, withPlaybook: false },
]);

/** The names of an answer key's parts. A prompt that holds one is teaching to the test. */
const forbiddenWords = ["hidden_ground_truth", "gold_evidence", "gold_timeline", "scenario_name", "twin_id"];

export function rolePartsFor(config: Config, ablation = "main", promptsDir?: string): RoleParts<InvestigationView> {
  const { withTools, withPlaybook } = ablations.get(ablation);
  return {
    config,
    prompts: loadPrompts(config, "investigation", promptsDir),
    tools: investigationTools,
    answer: submitIncidentReport,
    withTools,
    withPlaybook,
    forbidden: [...forbiddenWords, ...config.agent.forbidden_tokens],
  };
}

/** A persona as a run casts it, house rules included. */
export function investigatorRole(
  roleParts: RoleParts<InvestigationView>,
  persona = "incident_responder",
  budgetMultiplier = 1,
): Role<InvestigationView> {
  const role = buildRole(roleParts, persona, budgetMultiplier);
  return { ...role, system: `${role.system}\n\n${houseRules}` };
}
