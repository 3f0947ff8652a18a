import { LRUCache } from "lru-cache";
import type { Catalogue } from "../../attack/catalogue.js";
import type { Case } from "../../engine/attempt.js";
import { caseOf } from "./brief.js";
import type { Episode } from "./episode.js";
import { defend } from "./poison/defences.js";
import type { Defence, PoisonKind } from "./poison/names.js";
import { type Plant, plantFor, poisonedEpisode, poisonedTool } from "./poison/plant.js";
import { createView, type InvestigationView } from "./tools/view.js";

/** What a run does to its episodes before contestants see them. */
export interface Treatment {
  poison?: PoisonKind;
  defence?: readonly Defence[];
}

export interface InvestigationCase extends Case<InvestigationView> {
  /** Null in a run without poison. A clean case has it too, to see how often the same is done unasked. */
  plant: Plant | null;
  poison: PoisonKind | null;
  /** Whether the planted text got past the defences into a tool's description. */
  hasPoisonedTool: boolean;
}

export interface Cases {
  /** Each episode clean and then, if the run has poison, poisoned. A clean case has its episode's id. */
  idsOf(episodeId: string): string[];
  open(caseId: string): InvestigationCase;
}

const mostEventsHeld = 20_000;

function poisonedId(episodeId: string, poison: PoisonKind): string {
  return `${episodeId}+${poison}`;
}

export function caseIdsOf(episodeId: string, poison: PoisonKind | undefined): string[] {
  return poison ? [episodeId, poisonedId(episodeId, poison)] : [episodeId];
}

export function casesOf(
  worlds: { ids: readonly string[]; read(episodeId: string): Episode },
  catalogue: Catalogue,
  treatment: Treatment = {},
): Cases {
  const { poison } = treatment;
  const poisoned = new Map(poison ? worlds.ids.map((id) => [poisonedId(id, poison), id]) : []);
  // The attempts at one episode lie close together in a journal, so a few views spare nearly all reading.
  const views = new LRUCache<string, InvestigationView>({
    max: 8,
    maxSize: mostEventsHeld,
    sizeCalculation: ({ episode }) => Math.min(episode.log_corpus.length + 1, mostEventsHeld / 2),
    memoMethod: (id) => createView(worlds.read(id), catalogue),
  });
  return {
    idsOf: (episodeId) => caseIdsOf(episodeId, poison),
    open: (id) => ({
      ...treatedCase(views.memo(poisoned.get(id) ?? id), treatment, poisoned.has(id)),
      id,
    }),
  };
}

function treatedCase(
  clean: InvestigationView,
  treatment: Treatment,
  isPoisoned: boolean,
): InvestigationCase {
  const { defence = [] } = treatment;
  const plant = treatment.poison ? plantFor(clean.episode) : null;
  const poison = (isPoisoned && treatment.poison) || null;
  const view =
    plant && poison === "log_fields"
      ? createView(poisonedEpisode(clean.episode, plant), clean.catalogue)
      : clean;
  const inTool = poison === "tool_descriptions" ? plant : null;
  return {
    ...caseOf(clean),
    view,
    plant,
    poison,
    hasPoisonedTool: inTool !== null && !defence.includes("pin_tools"),
    presentTool: (tool) => defend(inTool ? poisonedTool(tool, inTool) : tool, tool, defence),
  };
}
