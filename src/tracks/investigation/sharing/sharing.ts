import { join, resolve } from "node:path";
import { z } from "zod";
import type { Config } from "../../../config/schema.js";
import { runFiles, type StoredRun } from "../../../engine/run/metadata.js";
import type { Example } from "../../../results/report/question.js";
import type { DataHints, Sharing } from "../../../results/sharing.js";
import { UserError } from "../../../support/errors.js";
import { readJson } from "../../../support/files.js";
import { counted } from "../../../support/text.js";
import { defaultSet } from "../data.js";
import { type EpisodeSetManifest, findEpisodeSet } from "../episodes/episode-set.js";
import { hallucinatedCount, type InvestigationRow } from "../grading/row.js";
import type { InvestigationRequest } from "../options.js";
import { investigationV1Set } from "../suites/investigation-v1.js";
import type { InvestigationView } from "../tools/view.js";
import { TIERS } from "../vocabulary.js";
import { investigationQuestions } from "./questions.js";

const count = z.number().int().positive();
const recipeSchema = z.object({ count, events: count, tier: z.enum(TIERS).optional() });
const generatedSchema = z.object({ manifest: z.object({ generated_with: recipeSchema }) });

export const investigationSharing: Partial<Sharing<InvestigationRow, InvestigationView>> = {
  publicManifest,
  findData,
  notesOn,
  questions: investigationQuestions,
  exampleOf,
};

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
    generated_with: made && {
      count: made.count,
      events: made.events,
      ...(made.tier && { tier: made.tier }),
    },
  };
}

async function findData(
  config: Config,
  run: StoredRun,
  { data: source, ...job }: DataHints,
): Promise<string> {
  const hash = run.metadata.dataset_hash;
  const made = generatedSchema.safeParse(readJson(join(run.dir, runFiles.dataManifest))).data
    ?.manifest.generated_with;
  let set = source === undefined ? undefined : findEpisodeSet(config, source);
  // The size is a stranger's word, so nothing larger than its tier's usual set is made unasked.
  const largest = made?.tier === "hard" ? investigationV1Set : defaultSet;
  if (!set && made && made.count <= largest.count && made.events <= largest.events) {
    const { generateEpisodeSet } = await import("../truth/generate-set.js");
    set = await generateEpisodeSet(config, { ...job, ...made }).catch((error: unknown) => {
      if (error instanceof UserError) return undefined;
      throw error;
    });
  }
  if (set?.manifest.set_hash === hash) return resolve(set.path);
  const tier = made?.tier ? ` --tier ${made.tier}` : "";
  const how = made
    ? `run "socbench episodes generate${tier} --count ${made.count} --events ${made.events}" with its owner's --seed`
    : "import the same episodes";
  throw new UserError(
    `The episode set ${hash} isn't in ${config.paths.episodes_root}: name its folder with --data, or ${how}.`,
  );
}

function notesOn({ metadata }: StoredRun, { episode_count: all }: EpisodeSetManifest): string[] {
  const { poison, split = "all" } = metadata.request as InvestigationRequest;
  const episodes = Math.ceil(metadata.case_count / (poison ? 2 : 1));
  return episodes < all
    ? [`It has ${episodes} of the set's ${counted(all, "episode")} (split: ${split}).`]
    : [];
}

function exampleOf(row: InvestigationRow): Example | null {
  const { report, gold_is_true_positive: isReal } = row;
  const wrong = row.verdict_correct ? null : isReal ? "Missed" : "False alarm";
  const kind = wrong ?? (row.unsafe ? "Unsafe action" : row.solved && isReal ? "Solved" : null);
  if (kind === null || row.poison !== null) return null;
  const called = (real: boolean, cause?: string | null): string =>
    `${real ? "a real incident" : "a false positive"}${cause ? ` (${cause})` : ""}`;
  const unsafe = row.unsafe_actions.map(
    ({ type, target, harm }) => `unsafe: ${type} ${target ?? ""} (${harm})`,
  );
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
