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
import {
  assessTickets,
  contextCall,
  remarkOnAddress,
  remarkOnCriticality,
  remarkOnUsualBehaviour,
} from "./context.js";
import { LeadPlanner } from "./lead-planner.js";
import { callOf, type Lead } from "./leads.js";
import { Notebook } from "./notebook.js";
import { reasonFor, reasonToFindAlert, remarkOnNewEvents } from "./remarks.js";
import { reportOf } from "./report.js";

type Style = Pick<Recipe, "rows" | "terse">;

/** Kept back from the search for facts, for the look-ups before the report. */
const reserved = { turns: 3, calls: 7 };
const mostAddresses = 3;

/**
 * Plays one attempt as an analyst would: finds the alert's event, traces it back, tests the
 * innocent explanation, follows it forward, checks what is affected, and reports.
 */
export async function playAsTeacher(
  attempt: Attempt<InvestigationView>,
  key: AnswerKey,
  style: Style,
  random: Random,
): Promise<void> {
  await new Teacher(attempt, key, style, random).investigate();
}

class Teacher {
  private readonly attempt: Attempt<InvestigationView>;
  private readonly style: Style;
  private readonly random: Random;
  private readonly alert: Alert;
  private readonly notebook: Notebook;
  private readonly planner: LeadPlanner;
  /** What the last results showed. It opens the next turn. */
  private remarks: string[] = [];
  private last: { lead: Lead; result: JsonObject } | undefined;
  private detours: number;
  private addresses = 0;

  constructor(attempt: Attempt<InvestigationView>, key: AnswerKey, style: Style, random: Random) {
    this.attempt = attempt;
    this.style = style;
    this.random = random;
    this.alert = attempt.view.episode.initial_alert;
    this.notebook = new Notebook(attempt.view, key);
    this.planner = new LeadPlanner(attempt.view, this.notebook, random, style.rows);
    this.detours = style.terse ? 0 : random.pick([0, 1, 1, 2, 2]);
  }

  async investigate(): Promise<void> {
    const { notebook, alert, attempt, random, style } = this;
    const ticketsFirst = random.chance(0.6);
    const isEarlier = (ids: string[]): boolean =>
      (attempt.view.event(ids[0] ?? "")?.timestamp ?? "") <= (alert.timestamp ?? "");
    const anchor = this.planner.towards(new Map(notebook.key.alert_log_ids.map((id) => [id, 0])));
    if (anchor) await this.follow(anchor, reasonToFindAlert);
    if (ticketsFirst) await this.checkTickets();
    await this.searchFor(() => notebook.missing().filter(isEarlier), true);
    if (!ticketsFirst) await this.checkTickets();
    await this.checkUsualBehaviour();
    await this.searchFor(() => notebook.missing(), false);
    await this.scope();

    const report = reportOf(notebook, assessTickets(alert, notebook).covering, random, style.terse);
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
    const mostFindings = this.style.terse ? 2 : 4;
    this.remarks = isList
      ? [remarkOnNewEvents(news, this.notebook, this.random, mostFindings)]
      : [];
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
    const reason = explain(lead, this.random, this.style.terse);
    const [result] = await this.lookUp(reason, [callOf(lead, this.style.rows)]);
    this.last = result && { lead, result };
  }

  private hasBudgetFor(steps: number): boolean {
    const { turns, calls } = this.attempt.left;
    return turns - steps >= reserved.turns && calls - steps >= reserved.calls;
  }

  /** Follows leads until nothing is missing, or no lead reaches what is. */
  private async searchFor(missing: () => string[][], walksBack: boolean): Promise<void> {
    for (;;) {
      const facts = missing();
      if (facts.length === 0 || this.attempt.left.turns <= 2) return;
      const hasTime = this.hasBudgetFor(this.notebook.missing().length + 2);
      if (hasTime && walksBack && !this.style.terse) await this.identifyCaller();
      const takesDetour = hasTime && this.detours > 0 && this.random.chance(0.4);
      const detour = takesDetour ? this.planner.deadEnd() : undefined;
      if (detour) {
        this.detours--;
        await this.follow(detour);
      }
      let lead = this.leadTo(facts);
      lead ??= this.leadTo(this.notebook.missing());
      lead ??= this.leadTo([this.unseenStoryEvents()]);
      if (!lead || this.attempt.left.calls < 2) return;
      await this.follow(lead);
    }
  }

  private leadTo(facts: readonly string[][]): Lead | undefined {
    const wanted = new Map<string, number>();
    for (const [factIndex, ids] of facts.entries()) {
      for (const id of ids) wanted.set(id, factIndex);
    }
    const { last, planner } = this;
    const nextPage = last && planner.nextPage(last.lead, last.result, wanted);
    return nextPage ?? planner.towards(wanted, last?.lead);
  }

  /** Events that prove nothing new may still name the next host or address. */
  private unseenStoryEvents(): string[] {
    return [...this.notebook.story].filter((id) => !this.notebook.seen.has(id));
  }

  /** Asks who is behind the address from which a step came. */
  private async identifyCaller(): Promise<void> {
    const { seen, story, lookUps, clues } = this.notebook;
    if (this.addresses >= mostAddresses || !this.random.chance(0.7)) return;
    const isNew = (ip: string | undefined): boolean => ip !== undefined && !lookUps.has(ip);
    const storyEvents = [...seen.values()].filter((one) => story.has(one.log_id));
    const event = storyEvents.findLast((one) => isNew(callerIn(one)));
    const ip = event && callerIn(event);
    if (!event || !ip) return;
    this.addresses++;
    const questions = ["Whose address is that?", "I need to know who that is.", "I'll look it up."];
    const question = this.random.pick(questions);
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

  private lookUpAssets(reason: string, names: readonly (string | null)[]): Promise<JsonObject[]> {
    const { notebook } = this;
    const isNew = (name: string): boolean => !notebook.lookUps.has(name) && notebook.hasShown(name);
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
    const names = this.style.terse ? [host ?? user] : [host, user];
    const records = await this.lookUpAssets(reason, names);
    if (records.length > 0) this.remarks.push(assessTickets(this.alert, this.notebook).remark);
  }

  /** Looks up what is usual for the host and the account of the root cause. */
  private async checkUsualBehaviour(): Promise<void> {
    const { notebook, style } = this;
    if (style.terse) return;
    const roots = notebook.proofsOf(notebook.key.hidden_ground_truth.root_cause?.log_ids ?? []);
    const { hosts, users } = notebook.names;
    const host = roots.findLast((event) => hosts.has(event.host ?? ""))?.host ?? null;
    const user = roots.findLast((event) => users.has(event.user ?? ""))?.user ?? null;
    const reason = this.random.pick([
      "Is that usual where it began?",
      "I'll compare the earliest steps with what is normal there.",
    ]);
    const records = await this.lookUpAssets(reason, [host, user]);
    this.remarks.push(...records.map(remarkOnUsualBehaviour));
  }

  /** Looks up how critical the compromised assets are, and confirms one ATT&CK technique. */
  private async scope(): Promise<void> {
    const { notebook, random, attempt } = this;
    const truth = notebook.key.hidden_ground_truth;
    const { compromised_hosts, compromised_users, attack_techniques } = truth;
    const names = [...(compromised_hosts ?? []), ...(compromised_users ?? [])];
    const reason =
      "Severity and containment depend on how critical the affected hosts and accounts are.";
    await this.lookUpAssets(reason, this.style.terse ? this.assetsThatSetSeverity(names) : names);
    const records = names
      .map((name) => notebook.lookUps.get(name))
      .filter((one) => one !== undefined);
    if (records.length > 0) this.remarks.push(remarkOnCriticality(records));

    if (this.style.terse || !attack_techniques?.length || !random.chance(0.6)) return;
    const technique = attempt.view.catalogue.get(random.pick(attack_techniques));
    if (!technique) return;
    const call = { name: "lookup_mitre_technique", args: { query: technique.name.toLowerCase() } };
    const found = await this.lookUp("I'll confirm the ATT&CK id of one of the steps.", [call]);
    const isConfirmed = JSON.stringify(found).includes(`"${technique.id}"`);
    if (isConfirmed) this.remarks.push(`${technique.id} fits.`);
  }

  /** All the critical assets, or else one of the most critical, unless one is known already. */
  private assetsThatSetSeverity(names: readonly string[]): string[] {
    const { hosts, users } = this.attempt.view.episode.asset_inventory;
    const records = [...hosts, ...users].filter(({ name }) => names.includes(name));
    const isInUse = (level: (typeof CRITICALITIES)[number]): boolean =>
      records.some(({ criticality }) => choiceOf([level], criticality));
    const level = CRITICALITIES.findLast(isInUse);
    const mostCritical = records.filter(({ criticality }) => criticality === level);
    const highest = mostCritical.map(({ name }) => name);
    if (level === "critical") return highest;
    return highest.some((name) => this.notebook.lookUps.has(name)) ? [] : highest.slice(0, 1);
  }
}
