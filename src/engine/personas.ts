import { composePrompt, type PromptLibrary, personasOf } from "../config/prompts.js";
import type { Config, PersonaConfig } from "../config/schema.js";
import { unique } from "../support/collections.js";
import { UserError } from "../support/errors.js";
import type { Registry } from "../support/registry.js";
import { requireKnown, suggestion, unknownName } from "../support/suggest.js";
import { type Budget, type Role, scaleBudget } from "./role.js";
import type { AnswerTool, Tool } from "./tool.js";

/** What a track brings to its personas in one run. */
export interface RoleParts<View> {
  config: Config;
  prompts: PromptLibrary;
  tools: Registry<Tool<View>>;
  answer: AnswerTool;
  withTools: boolean;
  withPlaybook: boolean;
  forbidden: readonly string[];
}

/** The names in `--personas`, checked. Left out, or `all`, it is every persona of the track. */
export function choosePersonas(config: Config, track: string, names: readonly string[] = ["all"]): string[] {
  const known = personasOf(config, track);
  const chosen = unique(names.flatMap((name) => (name === "all" ? known : [name])));
  requireKnown("persona", chosen, known);
  return chosen;
}

export function buildRole<View>(roleParts: RoleParts<View>, persona: string, budgetMultiplier = 1): Role<View> {
  const { config, prompts, answer, withPlaybook, forbidden } = roleParts;
  const settings = config.agent.personas[persona];
  if (!settings) throw unknownName("persona", persona, personasOf(config, prompts.track));
  const allowed = allowedTools(roleParts, persona, settings);
  const tools = roleParts.withTools ? allowed : [];
  const { max_turns: turns, max_tool_calls: calls, wall_clock_seconds: seconds } = settings;
  const budget = scaleBudget({ turns, calls, seconds, usd: config.agent.cost_usd_cap_per_rendering }, budgetMultiplier);
  const prompt = composePrompt(prompts, { persona, withPlaybook, forbidden });
  return {
    persona,
    system: `${prompt}\n\n${budgetNote(budget, tools.length > 0, answer.name)}`,
    tools,
    answer,
    budget,
  };
}

function allowedTools<View>(
  { tools, answer }: RoleParts<View>,
  persona: string,
  settings: PersonaConfig,
): Tool<View>[] {
  const names = unique(settings.tools).filter((name) => name !== answer.name);
  const unknown = names.find((name) => !tools.has(name));
  if (unknown !== undefined) {
    throw new UserError(
      `agent.personas.${persona}.tools names no tool "${unknown}": ${suggestion(unknown, tools.names())}.`,
    );
  }
  return names.map((name) => tools.get(name));
}

function budgetNote({ turns, calls }: Budget, hasTools: boolean, answer: string): string {
  if (!hasTools)
    return `# Budget\n\nIn this run your only tool is ${answer}. Decide from the brief, and call it at once.`;
  return (
    `# Budget\n\nYou have ${turns} turns and ${calls} tool calls. A turn may hold several calls, and ${answer} takes a turn but no call. ` +
    "Each result says what is left. Answer while both counts are above zero: after that you get one last turn, and the answer counts as late."
  );
}
