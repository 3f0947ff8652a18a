import { randomUUID } from "node:crypto";
import { sum } from "../support/numbers.js";
import type { Journal } from "./journal/events.js";
import { Waiters } from "./waiters.js";

/** Forgives the last bit of a sum of floats, and nothing that could be billed. */
const roundingUsd = 1e-12;

export interface Reservation {
  /** Books a call that was answered. It counts against the attempt's cap. */
  settle(usd: number, estimated: boolean): void;
  /** Books a call that failed: in full if it may have been billed. It counts against the run alone. */
  writeOff(mayBeBilled: boolean): void;
}

/** One attempt's access to the run's money. */
export interface Account {
  /** Sets a call's worst case aside. Null if the run can't pay it, which happens only after write-offs. */
  reserve(usd: number): Promise<Reservation | null>;
  close(): void;
}

/** What an attempt under way may yet spend. */
interface Commitment {
  attempt: string;
  contestant: string | undefined;
  usd: number;
}

/**
 * Keeps a run within its budget at any concurrency. Two rules do it: an attempt starts only if the budget covers
 * what all running attempts may yet spend, and a call is made only if it covers all calls in flight.
 */
export class Ledger {
  readonly budgetUsd: number;
  /** Whether a running attempt was refused a call. */
  hasRefusedCall = false;

  private spent: number;
  private readonly journal: Journal;
  private readonly commitments = new Set<Commitment>();
  private readonly inFlight = new Map<string, number>();
  private readonly waiters = new Waiters();

  constructor(budgetUsd: number, spentUsd: number, journal: Journal) {
    this.budgetUsd = budgetUsd;
    this.spent = spentUsd;
    this.journal = journal;
  }

  get spentUsd(): number {
    return this.spent;
  }

  canAdmit(worstCaseUsd: number): boolean {
    if (worstCaseUsd === 0) return true;
    const committedUsd = sum([...this.commitments].map(({ usd }) => Math.max(0, usd)));
    return this.covers(worstCaseUsd + committedUsd);
  }

  open(attempt: string, worstCaseUsd: number, contestant?: string): Account {
    const commitment = { attempt, contestant, usd: worstCaseUsd };
    this.commitments.add(commitment);
    return {
      reserve: (usd) => this.reserve(commitment, usd),
      close: () => void this.commitments.delete(commitment),
    };
  }

  private covers(usd: number): boolean {
    return this.spent + usd <= this.budgetUsd + roundingUsd;
  }

  private async reserve(commitment: Commitment, usd: number): Promise<Reservation | null> {
    while (usd > 0 && !this.covers(usd + sum(this.inFlight.values()))) {
      if (this.inFlight.size === 0) {
        this.hasRefusedCall = true;
        return null;
      }
      await this.waiters.changed();
    }
    const call = randomUUID();
    // Written first: if the process dies during the call, a resumed run still knows that it may have been billed.
    const { attempt, contestant } = commitment;
    this.journal.append({ type: "reserved", call, attempt, usd, contestant });
    this.inFlight.set(call, usd);

    const book = (bookedUsd: number, estimated: boolean): void => {
      this.inFlight.delete(call);
      this.spent += bookedUsd;
      this.waiters.wakeAll();
      this.journal.append({ type: "settled", call, usd: bookedUsd, estimated });
    };
    return {
      settle(costUsd, estimated) {
        commitment.usd -= costUsd;
        book(costUsd, estimated);
      },
      writeOff: (mayBeBilled) => book(mayBeBilled ? usd : 0, mayBeBilled),
    };
  }
}
