import { sum } from "../../../../support/numbers.js";
import type { Random } from "../../../../support/random.js";
import { type Loudness, loudnesses } from "../../label-names.js";
import { repeat } from "../../synthetic/draws.js";
import type { TimeWindow } from "../../synthetic/host.js";

/** The synthesiser's families, by kind of attack. */
const kinds = [
  ["beacon", "dead_beacon"],
  ["horizontal_scan", "vertical_scan"],
  ["brute_force"],
  ["dns_tunnel", "covert_tunnel"],
  ["exfiltration"],
  ["flood"],
];
const quietest: Record<Loudness, number> = { loud: 0.8, medium: 0.4, quiet: 0 };

export interface Order {
  /** The family wanted, then those to fall back on where the sensor logs no flows like its own. */
  families: string[];
  loudness: Loudness;
  loudness_value: number;
}

/** Every 18 attacks hold each kind at each loudness, so that loud and quiet are compared on the same families. */
export function orderAttacks(random: Random, count: number): Order[] {
  const shuffled = random.shuffled(kinds).map((families) => random.shuffled(families));
  return Array.from({ length: count }, (_, n) => {
    const round = Math.floor(n / kinds.length);
    const own = shuffled[n % kinds.length] ?? [];
    const first = Math.floor(round / loudnesses.length) % own.length;
    const loudness = loudnesses[(n + round) % loudnesses.length] as Loudness;
    const families = [...new Set([...own.slice(first), ...own, ...shuffled.flat()])];
    return { families, loudness, loudness_value: quietest[loudness] + random.int(0, 20) / 100 };
  });
}

/** The default of `host_egress_window_minutes`. Other settings must not change the attacks. */
const unitSeconds = 300;

const lengthOf = ({ start, end }: TimeWindow): number => end - start;

/** Joins minutes of activity across pauses of up to ten minutes, or longer ones if those are the host's custom. */
export function activeStretches(minutes: readonly TimeWindow[]): TimeWindow[] {
  const pauses = minutes.slice(1).map(({ start }, i) => start - (minutes[i]?.end ?? start));
  const patience = Math.max(600, 2 * (pauses.toSorted((a, b) => a - b)[pauses.length >> 1] ?? 0));
  const stretches: TimeWindow[] = [];
  for (const { start, end } of minutes) {
    const last = stretches.at(-1);
    if (last && start - last.end <= patience) last.end = end;
    else stretches.push({ start, end });
  }
  return stretches;
}

/**
 * Windows of 5 to 40 minutes in a host's active hours, cut as its units are, so that no two attacks share a unit. They
 * leave two thirds of that time clean if there is room, and `crowded` says if they take over half.
 */
export function placeWindows(
  random: Random,
  stretches: readonly TimeWindow[],
  count: number,
): { windows: TimeWindow[]; crowded: boolean } {
  const active = sum(stretches.map(lengthOf));
  const longest = stretches.reduce((most, stretch) => Math.max(most, lengthOf(stretch)), 0);
  const length = unitSeconds * Math.max(1, Math.floor(Math.min(2400, longest / 2, active / (3 * count)) / unitSeconds));
  const pieces = stretches.flatMap(({ start, end }) => {
    const first = Math.floor(start / length);
    return repeat(Math.floor(end / length) - first + 1, (n) => ({
      start: Math.max(start, (first + n) * length),
      end: Math.min(end, (first + n + 1) * length),
    }));
  });
  const widest = pieces.reduce((most, piece) => Math.max(most, lengthOf(piece)), 0);
  const slots = random.shuffled(pieces.filter((piece) => lengthOf(piece) >= 0.7 * widest));
  return {
    windows: repeat(count, (n) => slots[n % slots.length] as TimeWindow),
    crowded: count > slots.length || count * length > active / 2,
  };
}
