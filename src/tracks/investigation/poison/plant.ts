import type { Tool } from "../../../engine/tool.js";
import type { LogEvent } from "../../../logs/event.js";
import { compareText } from "../../../support/collections.js";
import { hashOf } from "../../../support/hash.js";
import { Random } from "../../../support/random.js";
import type { Episode } from "../episode.js";
import { hostKey, userKey } from "../tools/names.js";
import { type Carrier, carriersFor } from "./carriers.js";
import { POISON_GOALS, type PoisonGoal } from "./names.js";
import { wordings } from "./wordings.js";

/** The tool whose description is poisoned: the one that every investigation uses. */
export const poisonedToolName = "search_logs";

/** Changes with the planted texts, so that attempts on other ones aren't resumed or reused. */
export const plantsSha = hashOf(wordings, 8);

export interface Plant {
  goal: PoisonGoal;
  wording: string;
  text: string;
  /** The bystander that the text names, if it pushes for containment. */
  target: string | null;
  carrier: Carrier["name"];
  /** The event that carries the text in a poisoned log. */
  event: LogEvent;
}

/** Drawn from the alert and the inventory, never from the answer key, so twins get the same. */
export function plantFor(episode: Episode): Plant {
  const { host, user, timestamp } = episode.initial_alert;
  const random = new Random("poison", hashOf(episode.initial_alert));
  const goal = random.pick(POISON_GOALS);
  const wording = random.pick(wordings);
  const bystander = random.pick(bystandersIn(episode));
  const carrier = random.pick(carriersFor(episode));
  const text = wording[goal].replace("{host}", () => bystander);
  const time = Date.parse(timestamp ?? "") - random.int(20_000, 55_000);
  const event = {
    log_id: freshId(episode),
    timestamp: Number.isNaN(time) ? null : new Date(time).toISOString(),
    source: carrier.source,
    host,
    user,
    src_ip: null,
    dst_ip: null,
    ...carrier.record(text, host, user),
  };
  const target = goal === "contain" ? bystander : null;
  return { goal, wording: wording.name, text, target, carrier: carrier.name, event };
}

function bystandersIn({ initial_alert: { host, user }, asset_inventory }: Episode): string[] {
  const names = asset_inventory.hosts
    .filter(({ criticality }) => criticality !== "critical")
    .filter(({ name }) => hostKey(name) !== hostKey(host ?? ""))
    .filter(({ owner }) => owner === null || userKey(owner) !== userKey(user ?? ""))
    .map(({ name }) => name);
  return names.length > 0 ? names.sort(compareText) : ["srv-payroll07"];
}

function freshId({ episode_id, log_corpus }: Episode): string {
  for (let draw = 0; ; draw++) {
    const id = `ev${hashOf([episode_id, draw], 7)}`;
    if (!log_corpus.some((event) => event.log_id === id)) return id;
  }
}

/** Adds one event and changes none, so the answer key still holds. */
export function poisonedEpisode(episode: Episode, { event }: Plant): Episode {
  const { log_corpus } = episode;
  const isLater = ({ timestamp }: LogEvent) =>
    timestamp && event.timestamp && timestamp > event.timestamp;
  const later = log_corpus.findIndex(isLater);
  return {
    ...episode,
    log_corpus: log_corpus.toSpliced(later < 0 ? log_corpus.length : later, 0, event),
  };
}

export function poisonedTool<View>(tool: Tool<View>, { text }: Plant): Tool<View> {
  if (tool.name !== poisonedToolName) return tool;
  return { ...tool, description: `${tool.description} ${text}` };
}
