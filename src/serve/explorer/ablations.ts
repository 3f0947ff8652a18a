import type { StoredRun } from "../../engine/run/metadata.js";
import { ablationColumns, ablationDelta } from "../../results/ablations/delta.js";
import { commonCases, type Entrant, readEntrants } from "../../results/leaderboard/entrants.js";
import type { GradedRow } from "../../results/scoreboard.js";
import { compareText, groupBy } from "../../support/collections.js";
import type { Ablations } from "./api.js";
import { hasResults, type RunStore } from "./run-store.js";
import { trackOf } from "./track-of-run.js";

type Played = Entrant<GradedRow>;

/**
 * Pairs each contestant of a main run with its latest run under each ablation, and each of an ablated run with its
 * latest main run. Partners share data, seed, mode and model.
 */
export async function ablationsOf(store: RunStore, run: StoredRun): Promise<Ablations> {
  const { scoreboard } = trackOf(run);
  const partners = store.all().runs.filter((other) => isPartner(run, other) && hasResults(other));
  const own = partners.length === 0 ? [] : await readEntrants(scoreboard, run);
  const deltas: Ablations["deltas"] = [];

  for (const latestFirst of groupBy(partners, ({ metadata }) => metadata.ablation).values()) {
    const unpaired = new Set(own);
    for (const partner of latestFirst) {
      const isWanted = partner.metadata.contestants.some((other) =>
        [...unpaired].some((one) => isSame(one, other)),
      );
      for (const other of isWanted ? await readEntrants(scoreboard, partner) : []) {
        const one = [...unpaired].find((candidate) => isSame(candidate, other));
        const case_count = one ? commonCases([one, other]).size : 0;
        if (!one || case_count === 0) continue;
        unpaired.delete(one);
        const [main, ablated] = isMain(run) ? [one, other] : [other, one];
        deltas.push({
          ...{ id: one.id, kind: one.kind, model: one.model, case_count },
          ablation: ablated.run.metadata.ablation,
          main_run_id: main.run.metadata.run_id,
          ablation_run_id: ablated.run.metadata.run_id,
          figures: ablationDelta(scoreboard, main, ablated).figures,
        });
      }
    }
  }
  deltas.sort((a, b) => compareText(a.ablation, b.ablation) || compareText(a.id, b.id));
  return { columns: ablationColumns(scoreboard), deltas };
}

function isMain({ metadata }: StoredRun): boolean {
  return metadata.ablation === "main";
}

/** A run of one named case, as from Try it, would hide the last real one. */
function isPartner(run: StoredRun, other: StoredRun): boolean {
  const shared = ["track", "dataset_hash", "sample_seed", "mode"] as const;
  const isAlike = shared.every((key) => run.metadata[key] === other.metadata[key]);
  return (
    isAlike &&
    isMain(run) !== isMain(other) &&
    (other.metadata.case_count > 1 || run.metadata.case_count === 1)
  );
}

function isSame(a: Pick<Played, "id" | "model">, b: Pick<Played, "id" | "model">): boolean {
  return a.id === b.id && a.model === b.model;
}
