import type { Random } from "../../../../support/random.js";
import type { Account, Host, Outsider } from "../../world/model.js";
import { type Entry, Recorder, type Rendering } from "../../world/recorder.js";
import { MINUTE, SECOND } from "../../world/time.js";
import type { Cast } from "./cast.js";

export type Asset = Host | Account;

export interface Step {
  kind: "root" | "fact" | "alerted" | "aside";
  /** When it began. */
  time: number;
  text: string;
  techniques: string[];
  entries: Entry[];
}

/**
 * Where one story is told. A step lasts until the next begins, and its time is in minutes from the
 * alert. A scene doesn't know whether the alert is about it, so it can't give that away.
 */
export class Scene extends Recorder {
  readonly cast: Cast;
  readonly steps: Step[] = [];
  readonly controlled = new Set<Asset | Outsider>();
  readonly ticketed = new Set<Asset>();
  readonly notes: [Asset, string][] = [];
  /** The moment from which steps are timed. */
  readonly zero: number;
  private readonly pace: number;
  private readonly logSize: number;

  /**
   * `pace` stretches the times of steps. It is never under 1, so that what fits between two still
   * does.
   */
  constructor(
    cast: Cast,
    random: Random,
    zero: number,
    logSize: number,
    pace = random.between(1, 1.4),
  ) {
    super(cast.company, random, zero);
    this.cast = cast;
    this.zero = zero;
    this.logSize = logSize;
    this.pace = pace;
  }

  /** A fact that shows how it all began. Any event of any such step proves the root cause. */
  root(minutes: number, text: string, ...techniques: string[]): void {
    this.begin("root", minutes, text, techniques);
  }

  /** Something that a full report proves, by any one of the step's events. */
  fact(minutes: number, text: string, ...techniques: string[]): void {
    this.begin("fact", minutes, text, techniques);
  }

  /** What the alert reports. It must be over by minute 1. */
  alerted(minutes: number, ...techniques: string[]): void {
    this.begin("alerted", minutes, "", techniques);
  }

  /** Part of the story that a report may cite or leave out. */
  aside(minutes: number): void {
    this.begin("aside", minutes, "", []);
  }

  /**
   * Hosts that the intruder ran commands on, accounts that they acted as, and their own addresses.
   */
  compromised(...things: (Asset | Outsider)[]): void {
    for (const thing of things)
      if (thing.type !== "account" || thing.kind !== "built_in") this.controlled.add(thing);
  }

  /** Hosts and accounts that the cause's ticket names, beside the alert's own. */
  onTicket(...assets: Asset[]): void {
    for (const asset of assets) this.ticketed.add(asset);
  }

  /**
   * Adds a sentence to what the inventory says is usual. Never for the alert's host or user, where
   * it would give the verdict away.
   */
  note(asset: Asset, sentence: string): void {
    this.notes.push([asset, sentence]);
  }

  /** A burst's size: `few` in a log of 200 events, rising to `many` in one of 1,000 or more. */
  burst(few: number, many: number): number {
    return Math.round(few + (many - few) * Math.min(1, (this.logSize - 200) / 800));
  }

  /** Does something `times` times, about `seconds` apart. */
  repeat(times: number, seconds: number, activity: (index: number) => void): void {
    for (let index = 0; index < times; index++) {
      if (index > 0) this.wait(seconds * this.random.between(0.9, 1));
      activity(index);
    }
  }

  override write(event: Rendering): void {
    const step = this.steps.at(-1);
    if (!step)
      throw new Error(
        "A story must begin a step, such as scene.root(…), before anything happens in it.",
      );
    super.write(event);
    step.entries.push(...this.entries.slice(-1));
  }

  private begin(kind: Step["kind"], minutes: number, text: string, techniques: string[]): void {
    this.now =
      this.zero + Math.round(minutes * this.pace * MINUTE) + this.random.int(0, 5 * SECOND);
    this.steps.push({ kind, time: this.now, text, techniques, entries: [] });
  }
}
