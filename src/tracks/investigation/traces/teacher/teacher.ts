import type { Attempt } from "../../../../engine/attempt.js";
import type { Call } from "../../../../engine/journal/events.js";
import { unique } from "../../../../support/collections.js";
import type { JsonObject } from "../../../../support/json.js";
import type { Random } from "../../../../support/random.js";
import type { Alert } from "../../episode.js";
import type { InvestigationView } from "../../tools/view.js";
import type { AnswerKey } from "../../truth/answer-key.js";
import { CRITICALITIES, choiceOf } from "../../vocabulary.js";
import type { Recipe } from "../recipe.js";
import { callerIn } from "./clues.js";
import { contextCall, remarkOnAddress, remarkOnCriticality, remarkOnHabits, weighTickets } from "./context.js";
import { callOf, type Lead } from "./leads.js";
import { Notebook } from "./notebook.js";
import { reasonFor, reasonToAnchor, remarkOnNews } from "./remarks.js";
import { reportOf } from "./report.js";
import { Scout } from "./scout.js";

type Manner = Pick<Recipe, "rows" | "terse">;

/** Kept back from the search for facts, for the look-ups before the report. */
const reserve = { turns: 3, calls: 7 };
const mostAddresses = 3;

/** Plays one attempt by the playbook: anchor, walk back, test the other explanation, walk forward, scope, report. */
export async function teach(
  attempt: Attempt<InvestigationView>,
  key: AnswerKey,
  manner: Manner,
  random: Random,
): Promise<void> {
  await new Lesson(attempt, key, manner, random).give();
}

class Lesson {
  private readonly attempt: Attempt<InvestigationView>;
  private readonly manner: Manner;
  private readonly random: Random;
  private readonly alert: Alert;
  private readonly notebook: Notebook;
  private readonly scout: Scout;
  /** What the last results showed. It opens the next turn. */
  private remarks: string[] = [];
  private last: { lead: Lead; result: JsonObject } | undefined;
  private detours: number;
  private addresses = 0;

  constructor(attempt: Attempt<InvestigationView>, key: AnswerKey, manner: Manner, random: Random) {
    this.attempt = attempt;
    this.manner = manner;
    this.random = random;
    this.alert = attempt.view.episode.initial_alert;
    this.notebook = new Notebook(attempt.view, key);
    this.scout = new Scout(attempt.view, this.notebook, random, manner.rows);
    this.detours = manner.terse ? 0 : random.pick([0, 1, 1, 2, 2]);
  }

  async give(): Promise<void> {
    const { notebook, alert, attempt, random, manner } = this;
    const ticketsFirst = random.chance(0.6);
    const isEarlier = (ids: string[]): boolean =>
      (attempt.view.event(ids[0] ?? "")?.timestamp ?? "") <= (alert.timestamp ?? "");
    const anchor = this.scout.towards(new Map(notebook.key.alert_log_ids.map((id) => [id, 0])));
    if (anchor) await this.follow(anchor, reasonToAnchor);
    if (ticketsFirst) await this.checkTickets();
    await this.pursue(() => notebook.missing().filter(isEarlier), true);
    if (!ticketsFirst) await this.checkTickets();
    await this.checkHabits();
    await this.pursue(() => notebook.missing(), false);
    await this.scope();

    const report = reportOf(notebook, weighTickets(alert, notebook).covering, random, manner.terse);
    const root = report.root_cause?.log_id;
    const closing = report.is_true_positive
      ? [
          `This is an intrusion, and ${root} shows how it began.`,
          `The steps form one chain from ${root}, and nothing innocent explains it.`,
        ]
      : [
          `It all goes back to ${root}, which is innocent, so I'll close it.`,
          `The chain begins at ${root} and stays within legitimate work.`,
        ];
    // The trip through JSON drops undefined keys, which no model could send.
    await this.turn(random.pick(closing), [
      { name: attempt.role.answer.name, args: JSON.parse(JSON.stringify(report)) },
    ]);
  }

  private async turn(reason: string, calls: readonly Call[]): Promise<JsonObject[]> {
    const text = [...this.remarks, reason].filter(Boolean).join(" ");
    const answered = await this.attempt.takeTurn({ text, calls });
    const news = this.notebook.read(answered);
    const isList = calls.some(({ name }) => name === "search_logs" || name === "build_timeline");
    this.remarks = isList ? [remarkOnNews(news, this.notebook, this.random, this.manner.terse ? 2 : 4)] : [];
    this.last = undefined;
    return answered.map(({ result }) => result);
  }

  /** Makes the calls that the persona may and can afford, if any. */
  private async lookUp(reason: string, wanted: readonly Call[]): Promise<JsonObject[]> {
    const { left, role } = this.attempt;
    const allowed = wanted.filter((call) => role.tools.some(({ name }) => name === call.name));
    const calls = allowed.slice(0, left.turns > 1 ? Math.max(0, left.calls - 1) : 0);
    return calls.length > 0 ? this.turn(reason, calls) : [];
  }

  private async follow(lead: Lead, explain = reasonFor): Promise<void> {
    const reason = explain(lead, this.random, this.manner.terse);
    const [result] = await this.lookUp(reason, [callOf(lead, this.manner.rows)]);
    this.last = result && { lead, result };
  }

  private hasRoom(steps: number): boolean {
    const { turns, calls } = this.attempt.left;
    return turns - steps >= reserve.turns && calls - steps >= reserve.calls;
  }

  /** Follows leads until nothing is missing, or no lead reaches what is. */
  private async pursue(missing: () => string[][], walksBack: boolean): Promise<void> {
    for (let things = missing(); things.length > 0 && this.attempt.left.turns > 2; things = missing()) {
      const hasTime = this.hasRoom(this.notebook.missing().length + 2);
      if (hasTime && walksBack && !this.manner.terse) await this.placeCaller();
      const detour = hasTime && this.detours > 0 && this.random.chance(0.4) ? this.scout.deadEnd() : undefined;
      if (detour) {
        this.detours--;
        await this.follow(detour);
      }
      const lead = this.leadTo(things) ?? this.leadTo(this.notebook.missing()) ?? this.leadTo([this.unseenStory()]);
      if (!lead || this.attempt.left.calls < 2) return;
      await this.follow(lead);
    }
  }

  private leadTo(things: readonly string[][]): Lead | undefined {
    const wanted = new Map(things.flatMap((ids, thing) => ids.map((id) => [id, thing] as const)));
    const { last, scout } = this;
    return (last && scout.nextPage(last.lead, last.result, wanted)) ?? scout.towards(wanted, last?.lead);
  }

  /** Events that prove nothing new may still name the next host or address. */
  private unseenStory(): string[] {
    return [...this.notebook.story].filter((id) => !this.notebook.seen.has(id));
  }

  /** Asks who is behind the address from which a step came. */
  private async placeCaller(): Promise<void> {
    const { seen, story, looked, clues } = this.notebook;
    if (this.addresses >= mostAddresses || !this.random.chance(0.7)) return;
    const isNew = (ip: string | undefined): boolean => ip !== undefined && !looked.has(ip);
    const event = [...seen.values()].findLast((one) => story.has(one.log_id) && isNew(callerIn(one)));
    const ip = event && callerIn(event);
    if (!event || !ip) return;
    this.addresses++;
    const question = this.random.pick(["Whose address is that?", "I need to know who that is.", "I'll look it up."]);
    const [known] = await this.lookUp(`${event.log_id} came from ${ip}. ${question}`, [
      { name: "enrich_ip", args: { ip } },
    ]);
    if (!known) return;
    this.remarks.push(remarkOnAddress(known));
    if (typeof known.host !== "string") return;
    clues.push({
      kind: "host",
      value: known.host,
      noun: "host",
      seenIn: event.log_id,
      time: Date.parse(event.timestamp ?? ""),
    });
  }

  private contextsOf(reason: string, names: readonly (string | null)[]): Promise<JsonObject[]> {
    const { notebook } = this;
    const isNew = (name: string): boolean => !notebook.looked.has(name) && notebook.hasShown(name);
    const calls = unique(names.filter((name) => name !== null).filter(isNew)).map((name) =>
      contextCall(name, notebook),
    );
    return this.lookUp(reason, calls);
  }

  private async checkTickets(): Promise<void> {
    const { host, user } = this.alert;
    const reason = this.random.pick([
      "Is there a change ticket for this?",
      "This could be planned work, so I'll check the tickets.",
    ]);
    // A ticket that covers the alert names both, so either one's list would hold it.
    const records = await this.contextsOf(reason, this.manner.terse ? [host ?? user] : [host, user]);
    if (records.length > 0) this.remarks.push(weighTickets(this.alert, this.notebook).remark);
  }

  /** Compares how it began with what is usual there. */
  private async checkHabits(): Promise<void> {
    const { notebook, manner } = this;
    if (manner.terse) return;
    const roots = notebook.proofsOf(notebook.key.hidden_ground_truth.root_cause?.log_ids ?? []);
    const { hosts, users } = notebook.names;
    const host = roots.findLast((event) => hosts.has(event.host ?? ""))?.host ?? null;
    const user = roots.findLast((event) => users.has(event.user ?? ""))?.user ?? null;
    const reason = this.random.pick([
      "Is that usual where it began?",
      "I'll compare the earliest steps with what is normal there.",
    ]);
    const records = await this.contextsOf(reason, [host, user]);
    this.remarks.push(...records.map(remarkOnHabits));
  }

  /** Looks up what is compromised, whose criticality sets the severity and the actions, and checks a technique. */
  private async scope(): Promise<void> {
    const { notebook, random, attempt } = this;
    const { compromised_hosts, compromised_users, attack_techniques } = notebook.key.hidden_ground_truth;
    const names = [...(compromised_hosts ?? []), ...(compromised_users ?? [])];
    const reason = "Severity and containment depend on how critical the affected hosts and accounts are.";
    await this.contextsOf(reason, this.manner.terse ? this.decisive(names) : names);
    const records = names.map((name) => notebook.looked.get(name)).filter((record) => record !== undefined);
    if (records.length > 0) this.remarks.push(remarkOnCriticality(records));

    if (this.manner.terse || !attack_techniques?.length || !random.chance(0.6)) return;
    const technique = attempt.view.catalogue.get(random.pick(attack_techniques));
    if (!technique) return;
    const call = { name: "lookup_mitre_technique", args: { query: technique.name.toLowerCase() } };
    const found = await this.lookUp("I'll confirm the ATT&CK id of one of the steps.", [call]);
    if (JSON.stringify(found).includes(`"${technique.id}"`)) this.remarks.push(`${technique.id} fits.`);
  }

  /** The critical ones, or else the one that sets the severity. */
  private decisive(names: readonly string[]): string[] {
    const { hosts, users } = this.attempt.view.episode.asset_inventory;
    const records = [...hosts, ...users].filter(({ name }) => names.includes(name));
    const level = CRITICALITIES.findLast((one) => records.some(({ criticality }) => choiceOf([one], criticality)));
    const highest = records.filter(({ criticality }) => criticality === level).map(({ name }) => name);
    if (level === "critical") return highest;
    return highest.some((name) => this.notebook.looked.has(name)) ? [] : highest.slice(0, 1);
  }
}
