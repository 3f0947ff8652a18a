import type { LogEvent } from "../../../logs/event.js";
import type { Random } from "../../../support/random.js";
import type { Company } from "./company.js";
import { SECOND } from "./time.js";

export type Rendering = Omit<LogEvent, "log_id" | "timestamp">;

export interface Entry {
  time: number;
  event: Rendering;
  /** It comes with an activity but doesn't prove it, as a lookup comes with a download. */
  incidental: boolean;
}

/** A clock and the events written so far. Attack and background write through the same one. */
export class Recorder {
  readonly company: Company;
  readonly random: Random;
  readonly entries: Entry[] = [];
  now: number;
  private readonly done = new Set<string>();
  private incidental = false;

  constructor(company: Company, random: Random, now: number) {
    this.company = company;
    this.random = random;
    this.now = now;
  }

  /** Every event takes a moment, so what is written later is later. */
  write(event: Rendering): void {
    this.entries.push({ time: this.now, event, incidental: this.incidental });
    this.now += this.random.int(2, 180);
  }

  wait(seconds: number): void {
    this.now += Math.round(seconds * SECOND);
  }

  /** What `activity` writes proves no fact. */
  incidentally<Result>(activity: () => Result): Result {
    const before = this.incidental;
    this.incidental = true;
    const result = activity();
    this.incidental = before;
    return result;
  }

  /** True once for each key: a cached DNS answer isn't asked for again. */
  isFirst(key: string): boolean {
    return !this.done.has(key) && Boolean(this.done.add(key));
  }
}
