import { isTable } from "../../../../engine/table.js";
import type { LogEvent } from "../../../../logs/event.js";
import { groupBy } from "../../../../support/collections.js";
import type { JsonObject } from "../../../../support/json.js";
import type { Random } from "../../../../support/random.js";
import { shownLogIds } from "../../tools/event-table.js";
import { investigationTools } from "../../tools/registry.js";
import type { InvestigationView } from "../../tools/view.js";
import { type Clue, cluesInEvent } from "./clues.js";
import { callOf, isSearch, type Lead, periodOf, spansFor, touches, WHOLE_DAY } from "./leads.js";
import type { Notebook } from "./notebook.js";

type Way = Pick<Lead, "clue" | "byName">;
type Rated = { lead: Lead; worth: number };
type Logged = { event: LogEvent; id: string; source: string; time: number };

const usualRows = { search: 20, timeline: 40 };
const mostRehearsals = 8;
const mostRowsOfDeadEnd = 10;

/** A shared session or file is a better reason to look than a shared host, and that than a shared minute. */
const strength: Record<Clue["kind"], number> = { term: 1.3, host: 1, user: 0.9, moment: 0.25 };

/**
 * Picks the teacher's next question from those that its notebook invites. It looks ahead to see which would pay off,
 * but puts nothing into a question that the conversation hasn't shown.
 */
export class Scout {
  private readonly view: InvestigationView;
  private readonly notebook: Notebook;
  private readonly random: Random;
  private readonly rows: number | null;
  private readonly touched = { plainly: new Map<string, Logged[]>(), byName: new Map<string, Logged[]>() };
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

  /** A lead that shows one of the events wanted, each of which comes with the number of the thing that it proves. */
  towards(wanted: ReadonlyMap<string, number>, after?: Lead): Lead | undefined {
    const targets = [...wanted.keys()].flatMap((id) => this.view.event(id) ?? []);
    const clues = this.someClues();
    const named = clues
      .filter(({ kind }) => kind === "host" || kind === "user")
      .map((clue) => ({ clue, byName: true }));
    const plain = clues.map((clue) => ({ clue, byName: false }));
    const tied = [...plain.filter(({ clue }) => clue.kind !== "moment"), ...named];
    const bestOf = (ways: Way[], bySource: boolean): Lead | undefined =>
      ways
        .filter((way) => targets.some((event) => touches(way, event)))
        .flatMap((way) => this.rate(way, wanted, bySource, way.clue.value === after?.clue.value))
        .sort((a, b) => b.worth - a.worth)
        .slice(0, mostRehearsals)
        .find(({ lead }) => this.rehearse(lead)?.some((id) => wanted.has(id)))?.lead;
    // Naming a source is a guess, and nearness in time is no tie, so both wait until nothing better is left.
    const moments = plain.filter(({ clue }) => clue.kind === "moment");
    return (this.rows === null ? bestOf(tied, false) : undefined) ?? bestOf(tied, true) ?? bestOf(moments, true);
  }

  /** The next page of a list that was cut short, if that holds one of the events wanted. */
  nextPage(lead: Lead, result: JsonObject, wanted: ReadonlyMap<string, number>): Lead | undefined {
    if (!isTable(result) || result.offset + result.rows.length >= result.total) return undefined;
    const next = { ...lead, offset: result.offset + result.rows.length };
    return this.rehearse(next)?.some((id) => wanted.has(id)) ? next : undefined;
  }

  /** A fair question that leads nowhere: about the story, or about a bystander's event that came up beside it. */
  deadEnd(): Lead | undefined {
    const { seen, story, names, clues } = this.notebook;
    const bystanders = [...seen.values()].filter(({ log_id }) => !story.has(log_id));
    const stray = bystanders.length > 0 && this.random.chance(0.4) ? this.random.pick(bystanders) : undefined;
    const pool = stray
      ? cluesInEvent(stray, names).filter(({ value }) => !clues.some((clue) => clue.value === value))
      : clues;
    for (let tries = 0; tries < mostRehearsals && pool.length > 0; tries++) {
      const clue = this.random.pick(pool);
      if (clue.kind === "moment" || this.notebook.hasSearchedFor(clue.value)) continue;
      const lead = { clue, span: this.random.pick(spansFor(clue)) };
      const shown = this.rehearse(lead);
      if (!shown || shown.length > mostRowsOfDeadEnd) continue;
      const fresh = shown.filter((id) => !seen.has(id));
      // Finding nothing else is worth knowing only of a long period.
      const isFair = fresh.length > 0 || lead.span[1] - lead.span[0] > 60;
      if (isFair && !fresh.some((id) => story.has(id))) return lead;
    }
    return undefined;
  }

  /** Each name or value a few times at most: as it was seen earliest in the day, latest, and once between. */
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

  /** The leads of one way in that promise a wanted event. It is a quick guess, which takes lists to be in time order. */
  private rate(way: Way, wanted: ReadonlyMap<string, number>, bySource: boolean, isSameClue: boolean): Rated[] {
    const { clue, byName } = way;
    const touching = this.eventsTouching(way);
    const sources = new Set(touching.filter(({ id }) => wanted.has(id)).map(({ source }) => source));
    const rated: Rated[] = [];
    for (const source of bySource ? [undefined, ...sources] : [undefined]) {
      const events = source ? touching.filter((event) => event.source === source) : touching;
      for (const span of spansFor(clue)) {
        const lead = { clue, byName, span, source };
        const [from, to] = periodOf(lead);
        const limit = this.rows ?? usualRows[isSearch(lead) ? "search" : "timeline"];
        const listed = events.filter(({ time }) => time >= from && time <= to);
        const things = new Set(listed.slice(0, limit).map(({ id }) => wanted.get(id)));
        things.delete(undefined);
        if (things.size === 0) continue;
        const gain = this.rows === null ? Math.sqrt(things.size) : things.size;
        const plainness = (source ? 0.6 : 1) * (byName ? 0.7 : 1) * (span === WHOLE_DAY ? 0.9 : 1);
        const cost = (listed.length > limit ? 1.4 : 1) * (1 + Math.min(listed.length, limit) / 30);
        const worth = (gain * strength[clue.kind] * plainness * (isSameClue ? 1.3 : 1)) / cost;
        rated.push({ lead, worth: worth * this.random.between(0.5, 1) });
      }
    }
    return rated;
  }

  private eventsTouching(way: Way): Logged[] {
    const known = this.touched[way.byName ? "byName" : "plainly"];
    let events = known.get(way.clue.value);
    if (!events) {
      events = this.log.filter(({ event }) => touches(way, event));
      known.set(way.clue.value, events);
    }
    return events;
  }

  /** The events that a lead would show, unless it has been followed already. */
  private rehearse(lead: Lead): string[] | undefined {
    const { name, args } = callOf(lead, this.rows);
    if (this.notebook.hasAsked(args)) return undefined;
    const tool = investigationTools.get(name);
    return shownLogIds(tool.run(tool.input.parse(args), this.view) as JsonObject);
  }
}
