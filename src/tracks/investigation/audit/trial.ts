import { setImmediate } from "node:timers/promises";
import { loadCatalogue } from "../../../attack/catalogue.js";
import type { Config } from "../../../config/schema.js";
import { describeContestant } from "../../../engine/contestant.js";
import { buildContestants } from "../../../engine/plan/build-contestants.js";
import { buildRole, rolePartsOf } from "../../../engine/plan/roles.js";
import { playOutsideRun } from "../../../engine/play-attempt.js";
import { gradedRowBase } from "../../../results/attempt-rows.js";
import type { Weighted } from "../../../results/scoreboard.js";
import { silent } from "../../../support/log.js";
import { casesOf, type Treatment } from "../cases.js";
import { providerTypes } from "../contestants.js";
import { gradeAttempt } from "../grading/grader.js";
import type { InvestigationRow } from "../grading/row.js";
import { investigationRoles } from "../roles.js";
import type { AnswerKey, LabelledEpisode } from "../truth/answer-key.js";

export type TrialRows = Record<string, Weighted<InvestigationRow>[]>;

/**
 * Has scripted contestants play episodes outside any run, and gives each one's graded rows, less
 * what is bulky.
 */
export async function tryContestants(
  config: Config,
  episodes: Iterable<LabelledEpisode>,
  providers: readonly string[],
  treatment: Treatment = {},
): Promise<TrialRows> {
  const roleParts = rolePartsOf(investigationRoles, config);
  let keys = new Map<string, AnswerKey>();
  const contestants = await buildContestants({
    track: "investigation",
    // Whatever the user's config calls "mock", a trial must stay free.
    config: { ...config, providers: {} },
    providers,
    types: providerTypes(() => keys),
    rolesFor: () => [buildRole(roleParts, "incident_responder")],
    dryRun: false,
    log: silent,
  });
  const players = contestants.map((player) => ({ player, contestant: describeContestant(player) }));
  const rows: TrialRows = Object.fromEntries(providers.map((name) => [name, []]));
  for (const { episode, key } of episodes) {
    keys = new Map([[key.episode_id, key]]);
    const cases = casesOf(
      { ids: [key.episode_id], read: () => episode },
      loadCatalogue(config),
      treatment,
    );
    for (const work of cases.idsOf(key.episode_id).map(cases.open)) {
      for (const { player, contestant } of players) {
        const record = await playOutsideRun(player, work);
        const base = gradedRowBase({ record, contestant, unitId: key.episode_id });
        const grade = gradeAttempt(record, work, key);
        rows[player.provider]?.push({
          ...base,
          ...grade,
          citations: null,
          report: null,
          weight: 1,
        });
      }
    }
    // Lets a signal be heard between episodes.
    await setImmediate();
  }
  return rows;
}
