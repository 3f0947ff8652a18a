import type { ContestantInfo } from "../../engine/contestant.js";
import { isAcceptedAnswer, type JournalEvent } from "../../engine/journal/events.js";
import type { Differences } from "./differences.js";

interface OpenTry {
  contestant: string;
  hasAnswer: boolean;
}

/**
 * Checks the tries that aren't graded. An attempt that ends in an error, or is left without an ending, is played again
 * on resume, so a forger could use either to have every wrong answer replaced.
 */
export class ReplacedTries {
  private readonly contestants: readonly ContestantInfo[];
  private readonly differences: Differences;
  private readonly open = new Map<string, OpenTry>();

  constructor(contestants: readonly ContestantInfo[], differences: Differences) {
    this.contestants = contestants;
    this.differences = differences;
  }

  take(event: JournalEvent): void {
    // Only a crash leaves tries open, and then the session has no ending either.
    if (event.type === "sitting_started") this.open.clear();
    if (event.type === "sitting_ended") {
      for (const [attempt, open] of this.open)
        this.fault(attempt, open, "has no ending, though the run didn't crash");
      this.open.clear();
    }
    if (!("attempt" in event)) return;

    const open = this.open.get(event.attempt);
    if (event.type === "attempt_started") {
      if (open) this.fault(event.attempt, open, "was started again before it had ended");
      this.open.set(event.attempt, { contestant: event.contestant, hasAnswer: false });
    }
    if (open && event.type === "turn") open.hasAnswer ||= event.calls.some(isAcceptedAnswer);
    if (!open || event.type !== "attempt_ended") return;
    this.open.delete(event.attempt);
    if (event.outcome !== "error") return;
    if (open.hasAnswer || event.answer !== null)
      this.fault(event.attempt, open, "is booked as an error, but has an answer");
    else if (!this.canFail(open.contestant))
      this.fault(event.attempt, open, "is booked as an error, which it can't have");
  }

  /** Floors and detectors call nothing that could be down. A plugin's script may, and can end an attempt so. */
  private canFail(id: string): boolean {
    const contestant = this.contestants.find((one) => one.id === id);
    return (
      contestant !== undefined && contestant.kind !== "floor" && contestant.kind !== "detector"
    );
  }

  private fault(attempt: string, { contestant }: OpenTry, what: string): void {
    this.differences.add("replay", `A try of attempt ${attempt} (${contestant}) ${what}.`);
  }
}
