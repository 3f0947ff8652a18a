import { Random } from "../../../support/random.js";
import type { Episode } from "../episode.js";
import { Cast } from "../scenarios/kit/cast.js";
import type { AnswerKey, LabelledEpisode } from "../truth/answer-key.js";
import { INVESTIGATION_TOOLS } from "../vocabulary.js";
import { playBackground } from "../world/background/background.js";
import { buildCompany } from "../world/company.js";
import { hex } from "../world/identifiers.js";
import type { Entry } from "../world/recorder.js";
import { iso, MINUTE } from "../world/time.js";
import { goldOf } from "./gold.js";
import { listAddresses, listAssets } from "./inventory.js";
import { type Pair, required, tellStories } from "./stories.js";
import { writeTickets } from "./tickets.js";

export type Identity = Pick<AnswerKey, "episode_id" | "split" | "twin_id">;

/** Ids are drawn after the merge, so they say nothing of where an event came from. */
export function drawIds(entries: Entry[], random: Random): Map<Entry, string> {
  const used = new Set<string>();
  function fresh(): string {
    const id = `ev${hex(random, 7)}`;
    if (used.has(id)) return fresh();
    used.add(id);
    return id;
  }
  return new Map(entries.map((entry) => [entry, fresh()]));
}

export function buildEpisode(pair: Pair, isAttack: boolean, identity: Identity): LabelledEpisode {
  const { random, scenario } = pair;
  const company = buildCompany(random.fork("company"));
  const cast = new Cast(company, random.fork("cast"));
  const stories = tellStories(pair, cast, isAttack);
  const told = stories.all.flatMap((story) => story.scene.entries);
  const background = playBackground(company, random.fork("background"), pair.events - told.length);
  const entries = [...background, ...told].sort((a, b) => a.time - b.time);
  const ids = drawIds(entries, new Random("log ids", identity.episode_id));
  const idOf = (entry: Entry): string => required(ids.get(entry));
  const { host, user, ...wording } = stories.real.alert;
  const episode: Episode = {
    episode_id: identity.episode_id,
    available_tools: [...INVESTIGATION_TOOLS],
    initial_alert: {
      ...wording,
      host: host?.name ?? null,
      user: user?.name ?? null,
      timestamp: iso(stories.real.scene.zero + MINUTE),
    },
    log_corpus: entries.map((entry) => ({
      log_id: idOf(entry),
      timestamp: iso(entry.time),
      ...entry.event,
    })),
    asset_inventory: {
      ...listAssets(
        company,
        stories.all.flatMap((story) => story.scene.notes),
      ),
      change_tickets: writeTickets(stories, cast, random.fork("tickets")),
    },
    ioc_enrichment: listAddresses(company),
  };
  return {
    episode,
    key: {
      ...identity,
      scenario_name: scenario.name,
      ...goldOf(scenario.incidentType, stories.real, idOf),
    },
  };
}
