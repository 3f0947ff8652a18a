import type { AnsweredCall } from "../../../../engine/journal/events.js";
import type { JsonObject } from "../../../../support/json.js";
import { eventsIn, type Seen } from "../../contestants/analyst.js";
import { storyIds } from "../../grading/evidence.js";
import type { InvestigationView } from "../../tools/view.js";
import type { AnswerKey, Fact } from "../../truth/answer-key.js";
import { type Clue, cluesInAlert, cluesInEvent, type KnownNames } from "./clues.js";

/** Events this close together are taken to be one action, recorded by several logs. */
const sameActionMs = 2000;

/** What one turn's results added. */
export interface NewEvents {
  rows: number;
  /** Events not shown before, and those of them that belong to the story. */
  fresh: Seen[];
  story: Seen[];
}

/**
 * What the conversation has shown so far. The teacher's queries use nothing else. The answer key
 * tells it which of the events shown belong to the story (the incident or its innocent cause), and
 * what is still missing.
 */
export class Notebook {
  readonly key: AnswerKey;
  readonly names: KnownNames;
  readonly seen = new Map<string, Seen>();
  /** From the alert and the story's events, oldest finds first. */
  readonly clues: Clue[];
  /** Results of the context tools and of `enrich_ip`, by the name or address asked about. */
  readonly lookUps = new Map<string, JsonObject>();
  readonly story: ReadonlySet<string>;
  private readonly asked = new Set<string>();
  private readonly view: InvestigationView;
  private text: string;

  constructor(view: InvestigationView, key: AnswerKey) {
    const { initial_alert, asset_inventory } = view.episode;
    this.view = view;
    const namesOf = (records: { name: string }[]) => new Set(records.map(({ name }) => name));
    this.key = key;
    this.names = { hosts: namesOf(asset_inventory.hosts), users: namesOf(asset_inventory.users) };
    this.story = new Set(storyIds(key));
    this.clues = cluesInAlert(initial_alert, this.names);
    this.text = Object.values(initial_alert).join(" ");
  }

  read(answered: readonly AnsweredCall[]): NewEvents {
    for (const { args, result } of answered) {
      this.asked.add(JSON.stringify(args));
      const isAddressRecord = result.ip !== undefined && result.name === undefined;
      const subject = isAddressRecord ? result.ip : result.name;
      if (typeof subject !== "string") continue;
      this.lookUps.set(subject, result);
      this.text += ` ${JSON.stringify(result)}`;
    }
    const events = eventsIn(answered.map(({ result }) => result));
    const fresh = events.filter(({ log_id }) => !this.seen.has(log_id));
    for (const event of fresh) {
      this.seen.set(event.log_id, event);
      this.text += ` ${event.host} ${event.user} ${event.message}`;
    }
    const story = fresh.filter(({ log_id }) => this.story.has(log_id));
    for (const event of story) this.clues.push(...cluesInEvent(event, this.names));
    return { rows: events.length, fresh, story };
  }

  hasAsked(args: JsonObject): boolean {
    return this.asked.has(JSON.stringify(args));
  }

  hasSearchedFor(value: string): boolean {
    const isSearch = (args: string): boolean => /"(?:query|from)"/.test(args);
    return [...this.asked].some((args) => args.includes(`"${value}"`) && isSearch(args));
  }

  /** Matches whole names only: 10.0.0.50 doesn't show 10.0.0.5. */
  hasShown(name: string): boolean {
    for (let at = this.text.indexOf(name); at >= 0; at = this.text.indexOf(name, at + 1)) {
      const neighbours = (this.text[at - 1] ?? "") + (this.text[at + name.length] ?? "");
      if (!/[\w-]/.test(neighbours)) return true;
    }
    return false;
  }

  /**
   * Whether everything in the key's sentence for a fact has been shown: each name, and both actions
   * if it has an "and".
   */
  canState({ message, log_ids }: Fact): boolean {
    const words: string[] = message.match(/[\w-]+(?:\.[\w-]+)*/g) ?? [];
    const isName = (word: string): boolean =>
      /[\d._]/.test(word) || this.names.users.has(word) || this.names.hosts.has(word);
    if (words.some((word) => isName(word) && !this.hasShown(word))) return false;
    const timeOf = (id: string): number => Date.parse(this.view.event(id)?.timestamp ?? "");
    const seen = log_ids.filter((id) => this.seen.has(id)).map(timeOf);
    const isSeen = (id: string): boolean =>
      seen.some((time) => Math.abs(time - timeOf(id)) < sameActionMs);
    return !words.includes("and") || log_ids.every(isSeen);
  }

  proofsOf(logIds: readonly string[]): Seen[] {
    return logIds.flatMap((id) => this.seen.get(id) ?? []);
  }

  get facts(): Fact[] {
    return this.key.gold_evidence ?? [];
  }

  isRoot({ log_ids }: Fact): boolean {
    return log_ids.some((id) => this.key.hidden_ground_truth.root_cause?.log_ids.includes(id));
  }

  /**
   * For each thing still to be found, the events that would prove it: first the facts, then the
   * grounds for containment.
   */
  missing(): string[][] {
    const unseen = (wanted: { log_ids: string[] }[]): string[][] =>
      wanted.map(({ log_ids }) => log_ids).filter((ids) => !ids.some((id) => this.seen.has(id)));
    const facts = unseen(this.facts);
    if (facts.length > 0) return facts;
    return unseen(this.key.implicated?.filter(({ kind }) => kind !== "ip") ?? []);
  }
}
