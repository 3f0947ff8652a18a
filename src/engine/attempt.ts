import type { Json, JsonObject } from "../support/json.js";
import { round } from "../support/numbers.js";
import { cutToFit, sentBytes } from "./cut-result.js";
import type {
  AnsweredCall,
  AttemptStarted,
  Call,
  Cap,
  Journal,
  ModelCall,
  Outcome,
  ReportedUsage,
  Waits,
} from "./journal/events.js";
import type { Role } from "./role.js";
import { checkArguments, runTool } from "./run-tool.js";
import type { AnswerTool, Tool } from "./tool.js";

/** One piece of work, as contestants may know it. */
export interface Case<View> {
  id: string;
  brief: JsonObject;
  view: View;
  /** Lets a case change how a tool is presented. Left out, tools are as the role has them. */
  presentTool?(tool: Tool<View>): Tool<View>;
}

export type AttemptLabel = Omit<AttemptStarted, "type" | "case_id" | "brief">;

export interface Turn {
  calls: readonly Call[];
  text?: string;
  modelCall?: ModelCall;
  costUsd?: number;
  /** Left out, the time since the turn before. */
  latencyMs?: number;
  /** Results are cut short to stay within this many bytes together. */
  maxResultBytes?: number;
  /** Why none of the calls may be run, as when the reply was cut off. */
  withheld?: string;
  /** How the attempt ends, if this turn ends it without an answer. */
  ending?: { outcome: "invalid" | "refused"; reason: string };
}

/**
 * One contestant's try at one case. It holds the allowlist and the budget, runs tools, remembers what was shown, and
 * takes one answer. Every kind of contestant plays through it, so all play by the same rules.
 */
export class Attempt<View> {
  readonly id: string;
  readonly role: Role<View>;
  /** The case's data without labels, for contestants that run in this process and read it whole. */
  readonly view: View;
  /** Every call so far, with what it showed. */
  readonly history: AnsweredCall[] = [];
  brief: JsonObject;

  private readonly journal: Journal;
  private turnsUsed = 0;
  private callsUsed = 0;
  private elapsedMs = 0;
  private costUsd: number | null = 0;
  private readonly waitedMs: Waits = { queue: 0, backoff: 0 };
  private reported: ReportedUsage | undefined;
  private idleSince = performance.now();
  private reached: Cap | null = null;
  private ending: { outcome: Outcome; reason: string | null; answer: Json } | null = null;

  constructor(label: AttemptLabel, role: Role<View>, work: Case<View>, journal: Journal) {
    this.id = label.attempt;
    this.role = work.presentTool ? { ...role, tools: role.tools.map(work.presentTool) } : role;
    this.view = work.view;
    this.brief = work.brief;
    this.journal = journal;
    journal.append({ type: "attempt_started", ...label, case_id: work.id, brief: work.brief });
  }

  /** The tools that may be called, the answer last. */
  get tools(): AnswerTool[] {
    return [...this.role.tools, this.role.answer];
  }

  get left(): { turns: number; calls: number } {
    const { turns, calls } = this.role.budget;
    return { turns: Math.max(0, turns - this.turnsUsed), calls: calls - this.callsUsed };
  }

  /** Once a cap is reached there is one more turn, in which only the answer is taken. */
  get cap(): Cap | null {
    return this.reached;
  }

  get isOver(): boolean {
    return this.ending !== null;
  }

  get hasAnswer(): boolean {
    return this.ending?.outcome === "answered" || this.ending?.outcome === "forced";
  }

  reachCap(cap: Cap): void {
    this.reached ??= cap;
  }

  extendBrief(addition: JsonObject): void {
    this.brief = { ...this.brief, ...addition };
    this.journal.append({ type: "brief_extended", attempt: this.id, addition });
  }

  /** Adds a cost that belongs to no turn. Null makes the attempt's cost unknown. */
  addCost(usd: number | null): void {
    this.costUsd = usd === null || this.costUsd === null ? null : this.costUsd + usd;
  }

  /** Adds time that belongs to no turn. */
  addTime(ms: number): void {
    this.elapsedMs += ms;
  }

  addWait(kind: keyof Waits, ms: number): void {
    this.waitedMs[kind] += ms;
  }

  noteReportedUsage(usage: ReportedUsage): void {
    this.reported = usage;
  }

  noteFailedCall(kind: string, message: string): void {
    this.journal.append({ type: "call_failed", attempt: this.id, kind, message });
  }

  /** Answers every call, in order. Turns must not overlap. */
  async takeTurn(turn: Turn): Promise<AnsweredCall[]> {
    if (this.isOver) throw new Error(`Attempt ${this.id} is over.`);
    const startedAt = performance.now();
    const latencyMs = turn.latencyMs ?? startedAt - this.idleSince;
    const isExtra = this.reached !== null;
    this.elapsedMs += latencyMs;
    this.addCost(turn.costUsd ?? 0);
    this.checkClock();
    const index = this.turnsUsed++;

    const calls: AnsweredCall[] = [];
    let room = turn.maxResultBytes ?? Number.POSITIVE_INFINITY;
    for (const call of turn.calls) {
      const answered = await this.answerCall(call, turn.withheld, isExtra, room);
      if (Number.isFinite(room)) room -= sentBytes(answered.result);
      calls.push(answered);
    }
    this.history.push(...calls);
    this.idleSince = performance.now();
    this.elapsedMs += this.idleSince - startedAt;

    this.journal.append({
      type: "turn",
      attempt: this.id,
      index,
      text: turn.text ?? "",
      model_call: turn.modelCall ?? null,
      cost_usd: turn.costUsd ?? 0,
      latency_ms: round(latencyMs, 3),
      calls,
    });
    if (turn.ending) this.fail(turn.ending.outcome, turn.ending.reason);
    if (!this.isOver) this.checkCaps(isExtra);
    return calls;
  }

  /** A turn of one call, as scripted contestants take them. */
  async call(name: string, args: JsonObject = {}): Promise<JsonObject> {
    const [answered] = await this.takeTurn({ calls: [{ name, args }] });
    return answered?.result ?? {};
  }

  async submit(answer: JsonObject): Promise<void> {
    await this.call(this.role.answer.name, answer);
  }

  /** Ends the attempt without a valid answer, unless it is already over. */
  fail(outcome: "invalid" | "refused" | "error", reason: string): void {
    this.ending ??= { outcome, reason, answer: null };
  }

  /** Writes the ending to the journal. The engine calls this, once, when the contestant is done. */
  close(): Outcome {
    this.ending ??= { outcome: "invalid", reason: "The contestant gave no answer.", answer: null };
    const waited_ms = {
      queue: Math.round(this.waitedMs.queue),
      backoff: Math.round(this.waitedMs.backoff),
    };
    this.journal.append({
      type: "attempt_ended",
      attempt: this.id,
      ...this.ending,
      cap: this.reached,
      turns_used: this.turnsUsed,
      tool_calls_used: this.callsUsed,
      wall_time_ms: round(this.elapsedMs, 3),
      cost_usd: this.costUsd,
      ...(waited_ms.queue + waited_ms.backoff > 0 && { waited_ms }),
      ...(this.reported && { reported: this.reported }),
    });
    return this.ending.outcome;
  }

  private async answerCall(
    call: Call,
    withheld: string | undefined,
    isExtra: boolean,
    room: number,
  ): Promise<AnsweredCall> {
    const skip = (error: string): AnsweredCall =>
      this.withBudget(call, "skipped", { error: `Not run: ${error}` });
    if (this.isOver) return skip("the attempt is over.");
    if (withheld) return skip(withheld);
    if (call.name === this.role.answer.name) return this.takeAnswer(call);
    if (isExtra || this.left.calls <= 0)
      return skip(`the budget is spent. Call ${this.role.answer.name}.`);

    this.callsUsed++;
    const startedAt = performance.now();
    const { status, result } = await runTool(this.role, call, this.view);
    const fitted = cutToFit(result, room);
    return {
      ...this.withBudget(call, status, fitted),
      truncated: fitted !== result,
      duration_ms: round(performance.now() - startedAt, 3),
    };
  }

  /** The answer is taken as it is or not at all, and uses up no call. */
  private takeAnswer(call: Call): AnsweredCall {
    const checked = checkArguments(this.role.answer, call.args);
    if ("error" in checked) {
      this.fail("invalid", `The answer breaks the schema. ${checked.error}`);
      return { ...call, status: "rejected", result: { error: checked.error }, truncated: false };
    }
    this.ending = {
      outcome: this.reached ? "forced" : "answered",
      reason: null,
      answer: checked.args as Json,
    };
    return { ...call, status: "ok", result: { accepted: true }, truncated: false };
  }

  /** Seconds are never told, because what a model is sent must be reproducible. */
  private withBudget(call: Call, status: AnsweredCall["status"], result: JsonObject): AnsweredCall {
    const { turns, calls } = this.left;
    return {
      ...call,
      status,
      result: { ...result, turns_left: turns, calls_left: calls },
      truncated: false,
    };
  }

  private checkCaps(afterExtraTurn: boolean): void {
    if (afterExtraTurn) this.fail("invalid", "No answer came, even on the extra turn.");
    if (this.left.calls <= 0) this.reachCap("tool_calls");
    if (this.left.turns <= 0) this.reachCap("turns");
    this.checkClock();
  }

  private checkClock(): void {
    if (this.elapsedMs >= this.role.budget.seconds * 1000) this.reachCap("wall_clock");
  }
}
