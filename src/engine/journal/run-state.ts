import { sum } from "../../support/numbers.js";
import type { JournalEvent, SessionEnded } from "./events.js";

/** Where a run stands, as its journal tells it: what is finished and what was spent. */
export class RunState {
  /** The attempts that need no other try. */
  readonly finished = new Set<string>();
  /** How the last session ended; null if it was killed or is still going. */
  lastSession: SessionEnded | null = null;
  /** The time of all sessions together. */
  elapsedMs = 0;
  failedCalls = 0;

  private settledUsd = 0;
  private guessedUsd = 0;
  private readonly unsettled = new Map<string, number>();
  /** The contestant of each attempt that has started and isn't finished. */
  private readonly unfinished = new Map<string, string>();
  private readonly timedOut = new Set<string>();
  private lastEventAt: number | undefined;

  get spentUsd(): number {
    return this.settledUsd + sum(this.unsettled.values());
  }

  /** The part of the spend that is booked at a reservation, because no usage was reported. */
  get estimatedUsd(): number {
    return this.guessedUsd + sum(this.unsettled.values());
  }

  /** Those with an attempt that timed out and is yet to be finished. */
  get timedOutContestants(): Set<string> {
    return new Set([...this.timedOut].flatMap((attempt) => this.unfinished.get(attempt) ?? []));
  }

  take(event: JournalEvent & { at?: number }): void {
    if (event.type !== "sitting_started")
      this.elapsedMs += Math.max(
        0,
        (event.at ?? 0) - (this.lastEventAt ?? Number.POSITIVE_INFINITY),
      );
    this.lastEventAt = event.at;

    if (event.type === "sitting_started") this.lastSession = null;
    if (event.type === "sitting_ended") this.lastSession = event;
    if (event.type === "call_failed") this.failedCalls++;
    if (event.type === "call_failed" && event.kind === "timeout") this.timedOut.add(event.attempt);
    if (event.type === "attempt_started") this.unfinished.set(event.attempt, event.contestant);
    if (event.type === "attempt_ended" && event.outcome !== "error") {
      this.finished.add(event.attempt);
      this.unfinished.delete(event.attempt);
    }
    if (event.type === "reserved") this.unsettled.set(event.call, event.usd);
    if (event.type === "settled") {
      this.unsettled.delete(event.call);
      this.settledUsd += event.usd;
      if (event.estimated) this.guessedUsd += event.usd;
    }
  }

  static async of(events: AsyncIterable<JournalEvent>): Promise<RunState> {
    const state = new RunState();
    for await (const event of events) state.take(event);
    return state;
  }
}
