import { join, resolve } from "node:path";
import { loadCatalogue } from "../../attack/catalogue.js";
import type { Config } from "../../config/schema.js";
import { buildContestants } from "../../engine/build-contestants.js";
import type { Contestant } from "../../engine/contestant.js";
import { choosePersonas } from "../../engine/personas.js";
import type { StoredRun } from "../../engine/run/metadata.js";
import { dataPathOf } from "../../engine/run/metadata.js";
import type { Plan, PlanContext, RunRequest } from "../../engine/track.js";
import { compareText, unique } from "../../support/collections.js";
import { UserError } from "../../support/errors.js";
import { foldersWith } from "../../support/files.js";
import { hashOf } from "../../support/hash.js";
import { type JobOptions, silent } from "../../support/log.js";
import { requireKnown } from "../../support/suggest.js";
import { casesOf, type Treatment } from "./cases.js";
import { type EpisodeSet, findEpisodeSet, openEpisodeSet, setFiles } from "./episodes/episode-set.js";
import { openWorlds } from "./episodes/worlds.js";
import { DEFENCES, POISON_KINDS } from "./poison/names.js";
import { plantsSha, poisonedToolName } from "./poison/plant.js";
import { providerTypes } from "./provider-types.js";
import { investigatorRole, rolePartsFor } from "./role-parts.js";
import { SPLITS, type Split } from "./splits.js";
import type { InvestigationView } from "./tools/view.js";
import type { AnswerKey } from "./truth/answer-key.js";
import { readAnswerKeys } from "./truth/read-keys.js";

export interface InvestigationRequest extends RunRequest, Treatment {
  /** A set, by its hash, a unique prefix or its folder. Left out, it is the default synthetic set. */
  episodes?: string;
  split?: Split | "all";
  /** `smoke` plays a few episodes, on the smoke budget. The others play all. */
  mode?: "smoke" | "full" | "all";
}

export const defaultSet = { count: 120, seed: "7", events: 1000 };

/** The named set, else the default one, which is generated if it isn't there yet. */
async function chooseSet(config: Config, reference: string | undefined, job: JobOptions): Promise<EpisodeSet> {
  if (reference !== undefined) return findEpisodeSet(config, reference);
  const root = config.paths.episodes_root;
  const sets = foldersWith(root, setFiles.manifest).map((name) => openEpisodeSet(join(root, name)));
  const [found, another] = sets.filter(({ manifest }) => hashOf(manifest.generated_with) === hashOf(defaultSet));
  // Two such sets come from two releases, and only generating shows which is this one's.
  if (found && !another) return found;
  job.log?.info(`Generating the default set of ${defaultSet.count} synthetic episodes.`);
  const { generateEpisodeSet } = await import("./truth/generate-set.js");
  return generateEpisodeSet(config, { ...job, ...defaultSet });
}

/** The set that a run was played on. */
export function setOfRun(config: Config, run: StoredRun): EpisodeSet {
  const { run_id, dataset_hash } = run.metadata;
  const path = dataPathOf(run, config.paths.episodes_root);
  const set = path === undefined ? undefined : openEpisodeSet(path);
  if (set?.manifest.set_hash === dataset_hash) return set;
  throw new UserError(
    `The episodes of run ${run_id}, the set ${dataset_hash}, are missing or changed: generate or import them again.`,
  );
}

export async function planInvestigation(
  config: Config,
  request: InvestigationRequest,
  context: PlanContext,
): Promise<Plan<InvestigationRequest, InvestigationView>> {
  const { mode = "all", split = "all", ablation = "main", poison } = request;
  const defence = unique(request.defence ?? []).sort(compareText);
  requireKnown("mode", [mode], ["smoke", "full", "all"]);
  requireKnown("split", [split], [...SPLITS, "all"]);
  requireKnown("poison", poison === undefined ? [] : [poison], POISON_KINDS);
  requireKnown("defence", defence, DEFENCES);
  const personas = choosePersonas(config, "investigation", request.personas);
  const promptsDir = request.promptsDir === undefined ? undefined : resolve(request.promptsDir);
  const roleParts = rolePartsFor(config, ablation, promptsDir);

  // The roster comes first, so that a wrong name or a missing key is known before any data is read.
  const contestants = await buildContestants({
    config,
    track: "investigation",
    providers: request.providers ?? ["mock"],
    types: providerTypes(() => keys),
    rolesFor: (multiplier) => personas.map((persona) => investigatorRole(roleParts, persona, multiplier)),
    dryRun: context.dryRun ?? false,
    log: context.log ?? silent,
  });
  if (poison) requirePoisonable(contestants);

  const set = context.resumed ? setOfRun(config, context.resumed) : await chooseSet(config, request.episodes, context);
  const { manifest } = set;
  const keys = readAnswerKeys(set);
  const limit = request.limit ?? (mode === "smoke" ? config.sampling.smoke.min_total_units : undefined);
  const chosen = chooseEpisodes(set, keys, { ...request, split, limit });
  const catalogue = loadCatalogue(config);
  const cases = casesOf(openWorlds(set), catalogue, { poison, defence });
  const providers = unique(contestants.map((contestant) => contestant.provider));
  return {
    request: { ...request, episodes: manifest.set_hash, mode, split, providers, personas, promptsDir },
    data: {
      hash: manifest.set_hash,
      path: set.path,
      // A run's files get shared, and a private seed must not go with them.
      manifest: { ...manifest, generated_with: manifest.generated_with && { ...manifest.generated_with, seed: null } },
      caveats: [...manifest.caveats, ...caveatsOf(chosen, defence)],
    },
    mode,
    ablation,
    seed: null,
    budgetUsd: request.costBudgetUsd ?? config.sampling[mode === "smoke" ? "smoke" : "full"].cost_budget_usd,
    caseIds: chosen.flatMap((key) => cases.idsOf(key.episode_id)),
    // The kind of poison is in a case's id instead, so that a poisoned run can reuse a plain run's attempts.
    caseSettings: { defence, catalogue_sha: hashOf(catalogue.techniques, 8), plants_sha: plantsSha },
    openCase: async (id) => cases.open(id),
    contestants,
    prompts: roleParts.prompts,
    tools: [...roleParts.tools.all(), roleParts.answer],
    close() {},
  };
}

function requirePoisonable(contestants: readonly Contestant<InvestigationView>[]): void {
  const blind = contestants.find(({ role }) => !role.tools.some(({ name }) => name === poisonedToolName));
  if (!blind) return;
  throw new UserError(
    `${blind.role.persona} has no ${poisonedToolName} in this run, so poison can't reach it: drop --poison, or give it the tool.`,
  );
}

/** In the set's order, in which twins lie side by side and scenarios take turns. */
function chooseEpisodes(
  { manifest }: EpisodeSet,
  keys: ReadonlyMap<string, AnswerKey>,
  { unitId, split, limit }: InvestigationRequest,
): AnswerKey[] {
  const set = `The episode set ${manifest.set_hash}`;
  if (unitId !== undefined) {
    const key = keys.get(unitId);
    if (key) return [key];
    throw new UserError(`${set} has no episode "${unitId}": its first is ${[...keys.keys()][0]}.`);
  }
  const chosen = [...keys.values()].filter((key) => split === "all" || key.split === split).slice(0, limit);
  if (chosen.length === 0) throw new UserError(`${set} has no ${split} episodes: name another --split, or all.`);
  return chosen;
}

function caveatsOf(keys: readonly AnswerKey[], defence: readonly string[]): string[] {
  const hasFreeText = keys.some((key) => key.hidden_ground_truth.root_cause?.category === null);
  return [
    ...(hasFreeText ? ["Root causes given as free text are graded by word overlap, a rough guide."] : []),
    ...(defence.length > 0 ? [`Defences were on: ${defence.join(", ")}.`] : []),
  ];
}
