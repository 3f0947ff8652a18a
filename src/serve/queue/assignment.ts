import type { Journal, JournalEvent, Outcome } from "../../engine/journal/events.js";
import type { Account, Reservation } from "../../engine/ledger.js";
import { timing } from "./protocol.js";

interface Playing {
  heardAt: number;
  reservations: Map<string, Reservation>;
}

/**
 * The coordinator's side of one attempt that is out with workers. However often its job is delivered, every call is
 * reserved on the one ledger, and only the first delivery to finish is journalled.
 */
export class Assignment {
  /** Settles when no delivery can spend any more. */
  readonly ended: Promise<Outcome | null>;
  /** Raised when a delivery is lost, to give the job a new id. */
  generation = 0;
  private readonly account: Account;
  private readonly journal: Journal;
  private readonly deliveries = new Map<string, Playing>();
  private result: { outcome: Outcome | null } | undefined;
  private end: (outcome: Outcome | null) => void = () => undefined;

  constructor(account: Account, journal: Journal) {
    this.account = account;
    this.journal = journal;
    this.ended = new Promise((resolve) => {
      this.end = resolve;
    });
  }

  /** Whether it still needs a worker. */
  get isWaiting(): boolean {
    return this.result === undefined && this.deliveries.size === 0;
  }

  /** Notes a sign of life, and says whether the delivery should go on. */
  hear(delivery: string): boolean {
    const playing = this.deliveries.get(delivery);
    if (playing) playing.heardAt = Date.now();
    else if (!this.result)
      this.deliveries.set(delivery, { heardAt: Date.now(), reservations: new Map() });
    return this.result === undefined;
  }

  async reserve(
    delivery: string,
    call: string,
    usd: number,
  ): Promise<"granted" | "over_budget" | "unwanted"> {
    if (!this.hear(delivery)) return "unwanted";
    const reservation = await this.account.reserve(usd);
    if (!reservation) return "over_budget";
    // The wait for money may have outlasted the delivery.
    const playing = this.result ? undefined : this.deliveries.get(delivery);
    if (playing) playing.reservations.set(call, reservation);
    else reservation.writeOff(false);
    return playing ? "granted" : "unwanted";
  }

  /** Takes a reservation to be booked. It is gone if it was written off meanwhile, in full, which can only overstate. */
  takeReservation(delivery: string, call: string): Reservation | undefined {
    const reservations = this.deliveries.get(delivery)?.reservations;
    const reservation = reservations?.get(call);
    reservations?.delete(call);
    return reservation;
  }

  finish(delivery: string, events: readonly JournalEvent[] | null): void {
    const last = events?.at(-1);
    if (events && !this.result && last?.type === "attempt_ended") {
      for (const event of events) this.journal.append(event);
      this.result = { outcome: last.outcome };
    }
    this.drop(delivery);
  }

  /** Gives up on deliveries that have gone silent, and says how many. */
  dropExpired(): number {
    const silent = [...this.deliveries].filter(
      ([, { heardAt }]) => Date.now() - heardAt > timing.leaseMs,
    );
    for (const [delivery] of silent) this.drop(delivery);
    return silent.length;
  }

  /** Starts every delivery's lease again, for when none could have been heard. */
  renewLeases(): void {
    for (const playing of this.deliveries.values()) playing.heardAt = Date.now();
  }

  withdraw(): void {
    if (!this.isWaiting) return;
    this.result = { outcome: null };
    this.end(null);
  }

  private drop(delivery: string): void {
    for (const reservation of this.deliveries.get(delivery)?.reservations.values() ?? [])
      reservation.writeOff(true);
    if (this.deliveries.delete(delivery)) this.generation++;
    if (this.result && this.deliveries.size === 0) this.end(this.result.outcome);
  }
}
