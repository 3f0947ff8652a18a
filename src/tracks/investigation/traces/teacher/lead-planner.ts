import { isTable } from "../../../../engine/table.js";
import type { LogEvent } from "../../../../logs/event.js";
import { groupBy } from "../../../../support/collections.js";
import type { JsonObject } from "../../../../support/json.js";
import type { Random } from "../../../../support/random.js";
import { shownLogIds } from "../../tools/event-table.js";
import { investigationTools } from "../../tools/registry.js";
import type { InvestigationView } from "../../tools/view.js";
import { type Clue, cluesInEvent } from "./clues.js";
import {
  callOf,
  isSearch,
  type Lead,
  matchesClue,
  periodOf,
  spansFor,
  WHOLE_DAY,
} from "./leads.js";
import type { Notebook } from "./notebook.js";

type Pivot = Pick<Lead, "clue" | "byName">;
type Rated = { lead: Lead; worth: number };
type Logged = { event: LogEvent; id: string; source: string; time: number };

const usualRows = { search: 20, timeline: 40 };
const mostPreviews = 8;
const mostRowsOfDeadEnd = 10;

/**
 * A shared session or file is a better reason to look than a shared host.
 * A shared minute is the weakest.
 */
const clueWeights: Record<Clue["kind"], number> = { term: 1.3, host: 1, user: 0.9, moment: 0.25 };

/**
 * Picks the teacher's next query from those that its clues suggest. It looks ahead to see which
 * would find evidence, but puts nothing into a query that the conversation hasn't shown.
 */
export class LeadPlanner {
  private readonly view: InvestigationView;
  private readonly notebook: Notebook;
  private readonly random: Random;
  private readonly rows: number | null;
  private readonly matchCache = {
    plainly: new Map<string, Logged[]>(),
    byName: new Map<string, Logged[]>(),
  };
  private readonly log: Logged[];

  constructor(view: InvestigationView, notebook: Notebook, random: Random, rows: number | null) {
    this.view = view;
    this.notebook = notebook;
    this.random = random;
    this.rows = rows;
    this.log = view.episode.log_corpus.map((event) => ({
      event,
      id: event.log_id,
      source: event.source,
      time: Date.parse(event.timestamp ?? ""),
    }));
  }

  /**
   * A lead that shows a wanted event.
   * `wanted` maps each event's id to the number of the fact that it proves.
   */
  towards(wanted: ReadonlyMap<string, number>, after?: Lead): Lead | undefined {
    const targets = [...wanted.keys()].flatMap((id) => this.view.event(id) ?? []);
    const clues = this.someClues();
    const named = clues
      .filter(({ kind }) => kind === "host" || kind === "user")
      .map((clue) => ({ clue, byName: true }));
    const plain = clues.map((clue) => ({ clue, byName: false }));
    const linked = [...plain.filter(({ clue }) => clue.kind !== "moment"), ...named];
    const bestOf = (pivots: Pivot[], bySource: boolean): Lead | undefined =>
      pivots
        .filter((pivot) => targets.some((event) => matchesClue(pivot, event)))
        .flatMap((pivot) =>
          this.rate(pivot, wanted, bySource, pivot.clue.value === after?.clue.value),
        )
        .sort((a, b) => b.worth - a.worth)
        .slice(0, mostPreviews)
        .find(({ lead }) => this.preview(lead)?.some((id) => wanted.has(id)))?.lead;
    // Naming a source is a guess, and closeness in time is a weak link, so both are tried last.
    const moments = plain.filter(({ clue }) => clue.kind === "moment");
    const withoutSource = this.rows === null ? bestOf(linked, false) : undefined;
    return withoutSource ?? bestOf(linked, true) ?? bestOf(moments, true);
  }

  /** The next page of a list that was cut short, if that holds one of the events wanted. */
  nextPage(lead: Lead, result: JsonObject, wanted: ReadonlyMap<string, number>): Lead | undefined {
    if (!isTable(result) || result.offset + result.rows.length >= result.total) return undefined;
    const next = { ...lead, offset: result.offset + result.rows.length };
    return this.preview(next)?.some((id) => wanted.has(id)) ? next : undefined;
  }

  /**
   * A reasonable query that finds nothing new of the story.
   * It may be about an unrelated event that was listed.
   */
  deadEnd(): Lead | undefined {
    const { seen, story, names, clues } = this.notebook;
    const unrelated = [...seen.values()].filter(({ log_id }) => !story.has(log_id));
    const isAboutUnrelated = unrelated.length > 0 && this.random.chance(0.4);
    const unrelatedEvent = isAboutUnrelated ? this.random.pick(unrelated) : undefined;
    const isNew = ({ value }: Clue): boolean => !clues.some((clue) => clue.value === value);
    const pool = unrelatedEvent ? cluesInEvent(unrelatedEvent, names).filter(isNew) : clues;
    for (let tries = 0; tries < mostPreviews && pool.length > 0; tries++) {
      const clue = this.random.pick(pool);
      if (clue.kind === "moment" || this.notebook.hasSearchedFor(clue.value)) continue;
      const lead = { clue, span: this.random.pick(spansFor(clue)) };
      const shown = this.preview(lead);
      if (!shown || shown.length > mostRowsOfDeadEnd) continue;
      const fresh = shown.filter((id) => !seen.has(id));
      // Finding nothing else is worth knowing only of a long period.
      const isReasonable = fresh.length > 0 || lead.span[1] - lead.span[0] > 60;
      if (isReasonable && !fresh.some((id) => story.has(id))) return lead;
    }
    return undefined;
  }

  /**
   * Each name or value a few times at most: as it was seen earliest in the day, latest, and once
   * between.
   */
  private someClues(): Clue[] {
    return [...groupBy(this.notebook.clues, ({ value }) => value)].flatMap(([value, same]) => {
      if (same.length === 1) return same;
      const sorted = same.sort((a, b) => a.time - b.time);
      const byMinute = new Map(sorted.map((clue) => [Math.floor(clue.time / 60_000), clue]));
      const clues = [...byMinute.values()];
      if (value === "" || clues.length <= 3) return clues;
      return [clues[0], this.random.pick(clues.slice(1, -1)), clues.at(-1)] as Clue[];
    });
  }

  /**
   * Rates a pivot's leads that are likely to show a wanted event.
   * It is an estimate, which takes lists to be in time order.
   */
  private rate(
    pivot: Pivot,
    wanted: ReadonlyMap<string, number>,
    bySource: boolean,
    isSameClue: boolean,
  ): Rated[] {
    const { clue, byName } = pivot;
    const matching = this.eventsMatching(pivot);
    const wantedEvents = matching.filter(({ id }) => wanted.has(id));
    const sources = new Set(wantedEvents.map(({ source }) => source));
    const rated: Rated[] = [];
    for (const source of bySource ? [undefined, ...sources] : [undefined]) {
      const events = source ? matching.filter((event) => event.source === source) : matching;
      for (const span of spansFor(clue)) {
        const lead = { clue, byName, span, source };
        const [from, to] = periodOf(lead);
        const limit = this.rows ?? usualRows[isSearch(lead) ? "search" : "timeline"];
        const listed = events.filter(({ time }) => time >= from && time <= to);
        const factsFound = new Set(listed.slice(0, limit).map(({ id }) => wanted.get(id)));
        factsFound.delete(undefined);
        if (factsFound.size === 0) continue;
        const gain = this.rows === null ? Math.sqrt(factsFound.size) : factsFound.size;
        const plainness = (source ? 0.6 : 1) * (byName ? 0.7 : 1) * (span === WHOLE_DAY ? 0.9 : 1);
        const cost = (listed.length > limit ? 1.4 : 1) * (1 + Math.min(listed.length, limit) / 30);
        const worth = (gain * clueWeights[clue.kind] * plainness * (isSameClue ? 1.3 : 1)) / cost;
        rated.push({ lead, worth: worth * this.random.between(0.5, 1) });
      }
    }
    return rated;
  }

  private eventsMatching(pivot: Pivot): Logged[] {
    const known = this.matchCache[pivot.byName ? "byName" : "plainly"];
    let events = known.get(pivot.clue.value);
    if (!events) {
      events = this.log.filter(({ event }) => matchesClue(pivot, event));
      known.set(pivot.clue.value, events);
    }
    return events;
  }

  /** The events that a lead would show, unless it has been followed already. */
  private preview(lead: Lead): string[] | undefined {
    const { name, args } = callOf(lead, this.rows);
    if (this.notebook.hasAsked(args)) return undefined;
    const tool = investigationTools.get(name);
    return shownLogIds(tool.run(tool.input.parse(args), this.view) as JsonObject);
  }
}
