import type { Random } from "../../../support/random.js";
import type { TimeWindow } from "./host.js";

/** Each order of magnitude between the ends is as likely as another. */
export function spread(random: Random, low: number, high: number): number {
  return low * Math.exp(random.next() * Math.log(high / low));
}

/** About `quiet` at loudness 0 and about `loud` at 1, geometric between them. */
export function byLoudness(random: Random, loudness: number, quiet: number, loud: number): number {
  return random.logNormal(quiet * Math.exp(loudness * Math.log(loud / quiet)), 0.25);
}

/** Favours the front of the list, as people favour a few sites. */
export function popular<Item>(random: Random, items: readonly Item[]): Item {
  return items[Math.floor(spread(random, 1, items.length + 1)) - 1] as Item;
}

export function repeat<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: Math.round(count) }, (_, index) => make(index));
}

/** At least one time: the first, then one after each gap, up to the window's end or the limit. */
export function timesFrom(
  first: number,
  { end }: TimeWindow,
  gap: (index: number) => number,
  limit = 5000,
): number[] {
  const times = [first];
  for (let at = first + gap(0); at < end && times.length < limit; at += gap(times.length - 1))
    times.push(at);
  return times;
}

/** A timer that runs through the window. Each sleep is off by up to the share `jitter`. */
export function every(
  random: Random,
  window: TimeWindow,
  period: number,
  jitter = 0.002,
): number[] {
  const first = window.start + random.between(0, Math.min(period, window.end - window.start));
  return timesFrom(first, window, () => period * (1 + random.between(-jitter, jitter)));
}

/** Up to `count` times about `gap` apart, somewhere in the window. A short window makes the gaps shorter. */
export function burst(
  random: Random,
  window: TimeWindow,
  count: number,
  gap: number,
  sigma = 0.3,
): number[] {
  const length = Math.min(count * gap, 0.8 * (window.end - window.start));
  const first = random.between(window.start, window.end - length);
  return timesFrom(first, window, () => random.logNormal(length / count, sigma), Math.round(count));
}

/** Independent events, in order: at least one, and about `perHour`. */
export function nowAndThen(random: Random, { start, end }: TimeWindow, perHour: number): number[] {
  const count = Math.max(1, random.logNormal((perHour * (end - start)) / 3600, 0.4));
  return repeat(count, () => random.between(start, end)).sort((a, b) => a - b);
}

/** A stretch of the window that takes up the given share of it. */
export function partOf(random: Random, { start, end }: TimeWindow, share: number): TimeWindow {
  const length = (end - start) * share;
  const from = random.between(start, end - length);
  return { start: from, end: from + length };
}
