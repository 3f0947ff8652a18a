import type { ContestantInfo } from "../../engine/contestant.js";
import type { JournalEvent } from "../../engine/journal/events.js";
import { isAcceptedAnswer } from "../../engine/journal/events.js";
import { type AttemptRecord, RecordAssembler } from "../../engine/journal/records.js";
import { limits, settingOf } from "../../engine/limit-settings.js";
import { isSameModel } from "../../providers/served-model.js";
import { countBy, unique } from "../../support/collections.js";
import { roundUsd } from "../../support/numbers.js";
import { cuttingLimits, endingLimit } from "./limit-effects.js";
import type { Reliability } from "./reliability.js";

/** An attempt that has no grade yet. */
interface OpenAttempt {
  contestant: string | undefined;
  tries: number;
  /** On all its tries. */
  spentUsd: number;
  /** The rest is of its latest try. */
  failures: string[];
  hasAnswered: boolean;
  errorRecord?: AttemptRecord;
}

interface Counts {
  contestant: ContestantInfo;
  figures: Reliability;
  failures: string[];
  servedModels: string[];
}

/** Works out each contestant's reliability from a journal, tries that were replaced included. */
export class ReliabilityTally {
  private readonly counts: Map<string | undefined, Counts>;
  private readonly assembler = new RecordAssembler();
  private readonly open = new Map<string, OpenAttempt>();
  /** Graded attempts of unknown cost. What is booked for one later is its late report, and not lost. */
  private readonly unpriced = new Set<string>();
  private readonly reservations = new Map<string, { attempt: string; usd: number }>();

  constructor(contestants: readonly ContestantInfo[]) {
    this.counts = new Map(
      contestants.map((contestant) => [contestant.id, emptyCounts(contestant)]),
    );
  }

  take(event: JournalEvent): void {
    if (event.type === "attempt_started") this.start(event.attempt, event.contestant);
    if (event.type === "turn")
      this.attemptOf(event.attempt).hasAnswered ||= event.calls.some(isAcceptedAnswer);
    if (event.type === "call_failed") {
      const attempt = this.attemptOf(event.attempt);
      attempt.failures.push(event.kind);
      this.counts.get(attempt.contestant)?.failures.push(event.kind);
    }
    if (event.type === "reserved" && !this.unpriced.has(event.attempt)) {
      this.attemptOf(event.attempt).contestant ??= event.contestant;
      this.reservations.set(event.call, event);
    }
    if (event.type === "settled") {
      const reservation = this.reservations.get(event.call);
      if (reservation) this.attemptOf(reservation.attempt).spentUsd += event.usd;
      this.reservations.delete(event.call);
    }
    const record = this.assembler.take(event);
    if (record) this.end(record);
  }

  /** By contestant id. Call it once, after the last event. */
  finish(): Record<string, Reliability> {
    // A reservation that was never settled stays booked in full.
    for (const { attempt, usd } of this.reservations.values())
      this.attemptOf(attempt).spentUsd += usd;
    for (const attempt of this.open.values()) {
      const counts = this.counts.get(attempt.contestant);
      if (!counts) continue;
      counts.figures.lost_cost_usd += attempt.spentUsd;
      if (attempt.errorRecord) countLastTry(counts, attempt.errorRecord, attempt.failures);
    }
    return Object.fromEntries(
      [...this.counts.values()].map((counts) => [counts.contestant.id, figuresOf(counts)]),
    );
  }

  private attemptOf(id: string): OpenAttempt {
    const attempt = this.open.get(id) ?? {
      contestant: undefined,
      tries: 0,
      spentUsd: 0,
      failures: [],
      hasAnswered: false,
    };
    this.open.set(id, attempt);
    return attempt;
  }

  private start(id: string, contestant: string): void {
    const earlier = this.attemptOf(id);
    const figures = this.counts.get(contestant)?.figures;
    if (figures && earlier.tries > 0) {
      figures.retries++;
      if (earlier.tries === 1) figures.retried_attempts++;
      if (earlier.hasAnswered) figures.replaced_answers++;
    }
    const { spentUsd, tries } = earlier;
    this.open.set(id, { contestant, spentUsd, tries: tries + 1, failures: [], hasAnswered: false });
  }

  private end(record: AttemptRecord): void {
    const { attempt: id, outcome, cost_usd, waited_ms } = record.ended;
    const attempt = this.attemptOf(id);
    const counts = this.counts.get(attempt.contestant);
    if (!counts) return;
    counts.figures.waited_ms.queue += waited_ms?.queue ?? 0;
    counts.figures.waited_ms.backoff += waited_ms?.backoff ?? 0;
    if (outcome === "error") {
      attempt.errorRecord = record;
      return;
    }
    this.open.delete(id);
    countLastTry(counts, record, attempt.failures);
    if (cost_usd === null) this.unpriced.add(id);
    else counts.figures.lost_cost_usd += Math.max(0, attempt.spentUsd - cost_usd);
  }
}

function emptyCounts(contestant: ContestantInfo): Counts {
  const effects = limits.map((limit) => [
    limit,
    { setting: settingOf(limit, contestant), ended: 0, cut: 0 },
  ]);
  const figures: Reliability = {
    attempts: 0,
    limits: Object.fromEntries(effects),
    over_cap_attempts: 0,
    tool_calls: 0,
    malformed_tool_calls: 0,
    retried_attempts: 0,
    retries: 0,
    replaced_answers: 0,
    failed_calls: {},
    lost_cost_usd: 0,
    waited_ms: { queue: 0, backoff: 0 },
    served_models: {},
    reported_tokens: null,
  };
  return { contestant, figures, failures: [], servedModels: [] };
}

function countLastTry(counts: Counts, record: AttemptRecord, failures: readonly string[]): void {
  const { figures, contestant } = counts;
  const { turns, ended } = record;
  figures.attempts++;
  const ending = endingLimit(record, failures);
  if (ending) figures.limits[ending].ended++;
  for (const limit of cuttingLimits(record, failures))
    if (limit !== ending) figures.limits[limit].cut++;

  const isCapped = contestant.kind === "model" || contestant.kind === "external";
  if (isCapped && (roundUsd(ended.cost_usd) ?? 0) > contestant.budget.usd)
    figures.over_cap_attempts++;

  for (const { model_call, calls } of turns) {
    const wasUnparsed = model_call?.stop === "malformed";
    figures.tool_calls += wasUnparsed ? Math.max(1, calls.length) : calls.length;
    figures.malformed_tool_calls += wasUnparsed
      ? 1
      : calls.filter(({ status }) => status === "rejected").length;
  }

  const named = [ended.reported?.model, ...turns.map((turn) => turn.model_call?.model)];
  const isAnother = (model: string): boolean =>
    contestant.model === null || !isSameModel(contestant.model, model);
  counts.servedModels.push(...unique(named.flatMap((model) => model ?? [])).filter(isAnother));

  const { input_tokens = null, output_tokens = null } = ended.reported ?? {};
  if (input_tokens === null && output_tokens === null) return;
  figures.reported_tokens ??= { input: 0, output: 0 };
  figures.reported_tokens.input += input_tokens ?? 0;
  figures.reported_tokens.output += output_tokens ?? 0;
}

function figuresOf({ figures, failures, servedModels }: Counts): Reliability {
  const countsOf = (names: string[]): Record<string, number> =>
    Object.fromEntries(countBy(names.toSorted(), String));
  return {
    ...figures,
    lost_cost_usd: roundUsd(figures.lost_cost_usd),
    failed_calls: countsOf(failures),
    served_models: countsOf(servedModels),
  };
}
