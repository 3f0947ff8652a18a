import { Waiters } from "../waiters.js";

export interface Slot {
  release(result: "answered" | "rate_limited" | "failed"): void;
}

/** Limits the calls in flight to one provider. The limit halves on a rate limit and creeps back with each answer. */
export class Throttle {
  private readonly ceiling: number;
  private readonly waiters = new Waiters();
  private allowed: number;
  private inFlight = 0;
  private halvings = 0;

  constructor(ceiling: number) {
    this.ceiling = ceiling;
    this.allowed = ceiling;
  }

  get limit(): number {
    return Math.floor(this.allowed);
  }

  async acquire(): Promise<Slot> {
    while (this.inFlight >= this.limit) await this.waiters.changed();
    this.inFlight++;
    const wave = this.halvings;
    return {
      release: (result) => {
        this.inFlight--;
        if (result === "answered")
          this.allowed = Math.min(this.ceiling, this.allowed + 1 / this.allowed);
        // Calls that were sent together are refused together: that is one signal, not several.
        if (result === "rate_limited" && wave === this.halvings) {
          this.allowed = Math.max(1, this.allowed / 2);
          this.halvings++;
        }
        this.waiters.wakeAll();
      },
    };
  }
}
