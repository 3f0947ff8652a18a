import { z } from "zod";
import type { Config } from "../../../config/schema.js";
import { buildRole, choosePersonas, rolePartsOf } from "../../../engine/plan/roles.js";
import { compareText, unique } from "../../../support/collections.js";
import { UserError } from "../../../support/errors.js";
import { type EpisodeAddress, requireLogSize } from "../generate/generate-episodes.js";
import { investigationRoles } from "../roles.js";
import { scenarios } from "../scenarios/registry.js";
import { investigationTools } from "../tools/registry.js";
import type { TraceSplit } from "./trace.js";

export interface RecipeOptions {
  seed?: string | number;
  /** In each world's log. */
  events?: number;
  /** Scenarios to make no traces of. */
  holdOut?: readonly string[];
  /**
   * The most rows that the teacher asks for in a list. Left out, it takes the tools' own defaults.
   */
  rows?: number;
  /** The teacher makes no detours and says less. */
  terse?: boolean;
  persona?: string;
  ablation?: string;
  promptsDir?: string;
}

/**
 * All that the traces of a build depend on, but for the code.
 * Threads and queue workers are sent it.
 */
export const recipeSchema = z.object({
  seed: z.string(),
  events: z.number(),
  scenarios: z.array(z.string()),
  held_out: z.array(z.string()),
  rows: z.number().nullable(),
  terse: z.boolean(),
  ablation: z.string(),
  persona: z.string(),
  budget: z.object({ turns: z.number(), calls: z.number() }),
  tools: z.array(z.string()),
  system: z.string(),
});
export type Recipe = z.infer<typeof recipeSchema>;

const mostRows = 100;
/**
 * One pair in this many is for validation.
 * A prime above the number of scenarios gives each its share.
 */
const pairsPerValidationPair = 19;

export function recipeOf(config: Config, options: RecipeOptions): Recipe {
  const { seed = 7, events = 200, rows = null, terse = false, ablation = "main" } = options;
  requireLogSize(events);
  if (rows !== null && !(Number.isInteger(rows) && rows >= 2 && rows <= mostRows)) {
    throw new UserError(`The teacher can ask for 2 to ${mostRows} rows, not ${rows}: mend --rows.`);
  }
  const held_out = unique(options.holdOut ?? []).map((name) => scenarios.get(name).name);
  const kept = scenarios.names().filter((name) => !held_out.includes(name));
  if (kept.length === 0) {
    throw new UserError("Every scenario is held out: leave at least one out of --hold-out.");
  }

  const personaName = options.persona ?? "incident_responder";
  const [persona = ""] = choosePersonas(config, "investigation", [personaName]);
  const role = buildRole(rolePartsOf(investigationRoles, config, options), persona);
  const tools = role.tools.map(({ name }) => name);
  const missing = investigationTools.names().filter((name) => !tools.includes(name));
  if (missing.includes("search_logs") || missing.includes("build_timeline")) {
    throw new UserError(
      `The teacher needs search_logs and build_timeline, but ${role.persona} lacks ${missing.join(", ")} here: name another --ablation or --persona.`,
    );
  }
  return {
    seed: String(seed),
    events,
    scenarios: kept.sort(compareText),
    held_out: held_out.sort(compareText),
    rows,
    terse,
    ablation,
    persona: role.persona,
    budget: { turns: role.budget.turns, calls: role.budget.calls },
    tools,
    system: role.system,
  };
}

/**
 * The episode of a build's nth trace.
 * An attack and its benign twin are consecutive, and in the same split.
 * The seed has a prefix so that it never equals a seed of `episodes generate`, which is a number.
 */
export function episodeOfTrace(
  recipe: Recipe,
  index: number,
): { world: EpisodeAddress; split: TraceSplit } {
  const pair = Math.floor(index / 2);
  const world = {
    seed: `traces:${recipe.seed}`,
    events: recipe.events,
    scenario: recipe.scenarios[pair % recipe.scenarios.length] ?? "",
    round: Math.floor(pair / recipe.scenarios.length),
    twin: index % 2,
  };
  return { world, split: pair % pairsPerValidationPair === 1 ? "validation" : "train" };
}
