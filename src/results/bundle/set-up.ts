import { priceOf } from "../../config/prices.js";
import { type Config, defaultProviderConfig } from "../../config/schema.js";
import type { ContestantInfo } from "../../engine/contestant.js";
import { agentSettings } from "../../engine/contestant.js";
import { outsideRole } from "../../engine/outside/outside-role.js";
import type { RunRequest } from "../../engine/plan/options.js";
import { type Role, scaleBudget } from "../../engine/role.js";
import type { RunMetadata } from "../../engine/run/metadata.js";
import { type AnswerTool, specOf, type Tool } from "../../engine/tool.js";
import type { Plan } from "../../engine/track.js";
import { UserError } from "../../support/errors.js";
import { hashOf } from "../../support/hash.js";
import { inWords } from "../wording.js";
import { type Differences, isSame } from "./differences.js";
import type { Prompts } from "./schemas.js";

/** The role that a contestant says it had, made of this machine's tools. Null if they aren't the ones it was given. */
export function roleOf<View>(
  { id, persona, budget, price, identity }: ContestantInfo,
  prompts: Prompts,
  plan: Plan<RunRequest, View>,
  differences: Differences,
): Role<View> | null {
  const { system = "", tools: specs = [] } = prompts.find((prompt) => prompt.id === id) ?? {};
  const tools = specs.flatMap(({ name }) => plan.tools.find((tool) => tool.name === name) ?? []);
  const hashes = {
    tools: hashOf(specs),
    budgets: hashOf(budget),
    prices: hashOf(price?.rates ?? null),
  };
  differences.compare("set_up", `The hashes of ${id}`, identity, {
    ...identity,
    ...hashes,
    prompts: hashOf(system),
  });
  if (!differences.compare("set_up", `The tools of ${id}`, specs, tools.map(specOf))) return null;
  const answer = tools.pop();
  if (answer && !canRun(answer) && tools.every(canRun<View>))
    return { persona, system, tools, answer, budget };
  differences.add("set_up", `The tools of ${id} don't end with the answer.`);
  return null;
}

function canRun<View>(tool: AnswerTool): tool is Tool<View> {
  return "run" in tool;
}

/** A run may be honest and still not be a fair match for another. These sentences say where it departs from ours. */
export async function departuresOf<View>(
  config: Config,
  { contestants, prompts_manifest_sha, playbooks_manifest_sha }: RunMetadata,
  roles: ReadonlyMap<string, Role<View> | null>,
  plan: Plan<RunRequest, View>,
): Promise<string[]> {
  const isAgent = ({ id }: ContestantInfo): boolean => (roles.get(id)?.system ?? "") !== "";
  const unusual = contestants.filter((one) => {
    const role = roles.get(one.id);
    return (
      role && (isAgent(one) || role.tools.length > 0) && !isUsual(role, one.budget_multiplier, plan)
    );
  });
  const { promptsSha, playbooksSha } = plan.prompts;
  const hasOwnPrompts =
    prompts_manifest_sha !== promptsSha || playbooks_manifest_sha !== playbooksSha;
  const repriced: ContestantInfo[] = [];
  for (const contestant of contestants)
    if (await isRepriced(config, contestant)) repriced.push(contestant);
  const of = (some: ContestantInfo[], text: string): string[] =>
    some.length > 0 ? [`${inWords(some.map(({ id }) => id))} ${text}`] : [];
  return [
    ...(hasOwnPrompts && contestants.some(isAgent)
      ? ["It used prompts or playbooks of its own."]
      : []),
    ...of(unusual, "had other tools or budgets than the persona has here."),
    ...of(repriced, "paid rates that no price list here confirms."),
  ];
}

function isUsual<View>(
  role: Role<View>,
  multiplier: number,
  plan: Plan<RunRequest, View>,
): boolean {
  const usual = plan.usualRoles.find(({ persona }) => persona === role.persona);
  if (!usual) return false;
  const scaled = { ...usual, budget: scaleBudget(usual.budget, multiplier) };
  const terms = ({ tools, budget }: Role<View>): object => ({
    budget,
    tools: tools.map(({ name }) => name),
  });
  return [scaled, outsideRole(scaled)].some((one) => isSame(terms(one), terms(role)));
}

async function isRepriced(
  config: Config,
  { price, model, settings }: ContestantInfo,
): Promise<boolean> {
  if (!price) return false;
  const own = agentSettings({ settings });
  if (model === null || typeof own.type !== "string") return true;
  const service_tier = own.service_tier === "flex" ? "flex" : undefined;
  try {
    const listed = await priceOf(config, own.type, {
      ...defaultProviderConfig(),
      model,
      service_tier,
    });
    return !isSame(price.rates, listed.rates);
  } catch (error) {
    if (error instanceof UserError) return true;
    throw error;
  }
}
