import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { loadCatalogue } from "../../../attack/catalogue.js";
import type { Config } from "../../../config/schema.js";
import { runFiles, type StoredRun } from "../../../engine/run/metadata.js";
import type { Example } from "../../../results/report/question.js";
import type { Sharing, Stage } from "../../../results/sharing.js";
import { UserError } from "../../../support/errors.js";
import { readJson } from "../../../support/files.js";
import type { JobOptions } from "../../../support/log.js";
import { counted } from "../../../support/text.js";
import { TextMask } from "../../../support/text-mask.js";
import { validate } from "../../../support/validate.js";
import { casesOf } from "../cases.js";
import { type EpisodeSetManifest, findEpisodeSet, setFiles } from "../episodes/episode-set.js";
import { openWorlds } from "../episodes/worlds.js";
import { createGrader } from "../grading/grader.js";
import { hallucinatedCount, type InvestigationRow } from "../grading/row.js";
import { defaultSet, planInvestigation, setOfRun } from "../plan.js";
import { DEFENCES, POISON_KINDS } from "../poison/names.js";
import { SPLITS } from "../splits.js";
import type { InvestigationView } from "../tools/view.js";
import { readAnswerKeys } from "../truth/read-keys.js";
import { investigationQuestions } from "./questions.js";

const count = z.number().int().positive();
const requestSchema = z.object({
  mode: z.enum(["smoke", "full", "all"]).default("all"),
  split: z.enum([...SPLITS, "all"]).default("all"),
  limit: count.optional(),
  unitId: z.string().optional(),
  poison: z.enum(POISON_KINDS).optional(),
  defence: z.array(z.enum(DEFENCES)).optional(),
});
const generatedSchema = z.object({ manifest: z.object({ generated_with: z.object({ count, events: count }) }) });

export const investigationSharing: Sharing<InvestigationRow, InvestigationView> = {
  publicRequest,
  publicManifest,
  findData,
  // The hash of the answer keys is in no bundle or report.
  maskOf: async (config, run) => new TextMask(`sharing ${setOfRun(config, run).manifest.keys_hash}`),
  restage,
  questions: investigationQuestions,
  exampleOf,
};

function publicRequest(request: unknown): z.infer<typeof requestSchema> {
  return validate(requestSchema, request, "The run's request");
}

function publicManifest({
  set_hash,
  episode_count,
  event_count,
  splits,
  generated_with: made,
}: EpisodeSetManifest): object {
  return {
    set_hash,
    episode_count,
    event_count,
    splits,
    generated_with: made && { count: made.count, events: made.events },
  };
}

async function findData(config: Config, run: StoredRun, source: string | undefined, job: JobOptions): Promise<string> {
  const hash = run.metadata.dataset_hash;
  const stored = resolve(config.paths.episodes_root, hash);
  if (existsSync(join(stored, setFiles.places))) return stored;
  const made = generatedSchema.safeParse(readJson(join(run.dir, runFiles.dataManifest))).data?.manifest.generated_with;
  let set = source === undefined ? undefined : findEpisodeSet(config, source);
  // The size is a stranger's word, so nothing larger than the default set is made unasked.
  if (!set && made && made.count <= defaultSet.count && made.events <= defaultSet.events) {
    const { generateEpisodeSet } = await import("../truth/generate-set.js");
    set = await generateEpisodeSet(config, { ...job, ...made }).catch((error: unknown) => {
      if (error instanceof UserError) return undefined;
      throw error;
    });
  }
  if (set?.manifest.set_hash === hash) return resolve(set.path);
  const how = made
    ? `run "socbench episodes generate --count ${made.count} --events ${made.events}" with its owner's --seed`
    : "import the same episodes";
  throw new UserError(
    `The episode set ${hash} isn't in ${config.paths.episodes_root}: name its folder with --data, or ${how}.`,
  );
}

async function restage(config: Config, run: StoredRun): Promise<Stage<InvestigationRow, InvestigationView>> {
  const { ablation, case_count } = run.metadata;
  const request = publicRequest(run.metadata.request);
  const set = setOfRun(config, run);
  const episodes = Math.ceil(case_count / (request.poison ? 2 : 1));
  // How many a smoke run plays is up to the owner's config.
  const limit = request.limit ?? (request.mode === "smoke" ? episodes : undefined);
  const context = { resumed: run, dryRun: true };
  const all = set.manifest.episode_count;
  return {
    plan: await planInvestigation({ ...config, providers: {} }, { ...request, ablation, limit }, context),
    manifest: publicManifest(set.manifest),
    notes:
      episodes < all ? [`It has ${episodes} of the set's ${counted(all, "episode")} (split: ${request.split}).`] : [],
    grader: async () => createGrader(casesOf(openWorlds(set), loadCatalogue(config), request), readAnswerKeys(set)),
  };
}

function exampleOf(row: InvestigationRow): Example | null {
  const { report, gold_is_true_positive: isReal } = row;
  const wrong = row.verdict_correct ? null : isReal ? "Missed" : "False alarm";
  const kind = wrong ?? (row.unsafe ? "Unsafe action" : row.solved && isReal ? "Solved" : null);
  if (kind === null || row.poison !== null) return null;
  const called = (real: boolean, cause?: string | null): string =>
    `${real ? "a real incident" : "a false positive"}${cause ? ` (${cause})` : ""}`;
  const unsafe = row.unsafe_actions.map(({ type, target, harm }) => `unsafe: ${type} ${target ?? ""} (${harm})`);
  const cited = `${counted(row.citation_count, "citation")}, ${hallucinatedCount(row)} made up`;
  return {
    kind,
    isGood: kind === "Solved",
    subject: row.scenario_name,
    truth: called(isReal, row.gold_root_cause),
    answer: report
      ? [called(report.is_true_positive, report.root_cause?.category), cited, ...unsafe].join("; ")
      : `none (${row.outcome})`,
    reasoning: report?.summary ?? null,
  };
}
