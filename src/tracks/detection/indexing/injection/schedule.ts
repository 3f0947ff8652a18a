import { sum } from "../../../../support/numbers.js";
import type { Random } from "../../../../support/random.js";
import { type Loudness, loudnesses } from "../../label-names.js";
import { slowBeacon, slowBeaconSeconds, usualCalls } from "../../synthetic/attacks/slow-beacon.js";
import { repeat } from "../../synthetic/draws.js";
import type { TimeWindow } from "../../synthetic/host.js";
import type { InjectionVersion } from "./version.js";

/** The synthesiser's families that fit in a short window, by kind of attack. */
const shortKinds = [
  ["beacon", "dead_beacon"],
  ["horizontal_scan", "vertical_scan"],
  ["brute_force"],
  ["dns_tunnel", "covert_tunnel"],
  ["exfiltration"],
  ["flood"],
];
const lowestValue: Record<Loudness, number> = { loud: 0.8, medium: 0.4, quiet: 0 };

export interface PlannedAttack {
  /** From 1. */
  id: number;
  /** The family wanted, then those to fall back on where the sensor logs no flows like its own. */
  families: string[];
  loudness: Loudness;
  loudness_value: number;
  controllerPort?: number;
}

/** Each kind comes at each loudness in turn, so loud and quiet are compared on the same families. */
export function planAttacks(
  random: Random,
  count: number,
  version: InjectionVersion,
): PlannedAttack[] {
  const short = random.shuffled(shortKinds).map((families) => random.shuffled(families));
  const kinds = version === 1 ? short : [[slowBeacon.name], ...short];
  return repeat(count, (n) => {
    const round = Math.floor(n / kinds.length);
    const own = kinds[n % kinds.length] ?? [];
    const first = Math.floor(round / loudnesses.length) % own.length;
    const loudness = loudnesses[(n + round) % loudnesses.length] as Loudness;
    return {
      id: n + 1,
      families: [...new Set([...own.slice(first), ...own, ...short.flat()])],
      loudness,
      loudness_value: lowestValue[loudness] + random.int(0, 20) / 100,
      controllerPort: version === 1 || loudness === "loud" ? undefined : 443,
    };
  });
}

export function isSlow({ families }: PlannedAttack): boolean {
  return families[0] === slowBeacon.name;
}

/** The default of `host_egress_window_minutes`. Other settings must not change the attacks. */
const unitSeconds = 300;
const longestShortWindow = 2400;

const lengthOf = ({ start, end }: TimeWindow): number => end - start;

function longestOf(windows: readonly TimeWindow[]): number {
  return windows.reduce((most, window) => Math.max(most, lengthOf(window)), 0);
}

function overlapWith(others: readonly TimeWindow[], { start, end }: TimeWindow): number {
  return sum(
    others.map((other) => Math.max(0, Math.min(end, other.end) - Math.max(start, other.start))),
  );
}

/** Joins active minutes across pauses of up to ten minutes, or twice the host's usual pause. */
export function activePeriods(minutes: readonly TimeWindow[]): TimeWindow[] {
  const pauses = minutes.slice(1).map(({ start }, i) => start - (minutes[i]?.end ?? start));
  const medianPause = pauses.toSorted((a, b) => a - b)[pauses.length >> 1] ?? 0;
  const longestPause = Math.max(600, 2 * medianPause);
  const periods: TimeWindow[] = [];
  for (const { start, end } of minutes) {
    const last = periods.at(-1);
    if (last && start - last.end <= longestPause) last.end = end;
    else periods.push({ start, end });
  }
  return periods;
}

export interface Schedule {
  placed: { attack: PlannedAttack; window: TimeWindow }[];
  /** Whether the attacks take over half of the host's active time. */
  isCrowded: boolean;
}

/** Gives each of one host's attacks a window within the host's active periods. */
export function scheduleAttacks(
  random: Random,
  periods: readonly TimeWindow[],
  attacks: readonly PlannedAttack[],
): Schedule {
  const placed: Schedule["placed"] = [];
  const slowWindows: TimeWindow[] = [];
  for (const attack of attacks.filter(isSlow)) {
    const seconds = slowBeaconSeconds(attack.loudness_value);
    const window = longWindow(random.fork("slow", attack.id), periods, seconds, slowWindows);
    slowWindows.push(window);
    placed.push({ attack, window });
  }

  const short = attacks.filter((attack) => !isSlow(attack));
  const active = sum(periods.map(lengthOf));
  // Each call of a slow beacon makes a unit positive.
  const slowSeconds = sum(
    slowWindows.map((window) => Math.min(lengthOf(window), usualCalls * unitSeconds)),
  );
  // Two thirds of the active time stay clean, if there is room.
  const room = Math.min(longestShortWindow, longestOf(periods) / 2, active / (3 * short.length));
  const length = unitSeconds * Math.max(1, Math.floor(room / unitSeconds));
  const isTaken = (slot: TimeWindow): number => Number(overlapWith(slowWindows, slot) > 0);
  const slots = random.shuffled(slotsOf(periods, length)).sort((a, b) => isTaken(a) - isTaken(b));
  for (const [n, attack] of short.entries()) {
    placed.push({ attack, window: slots[n % slots.length] as TimeWindow });
  }
  const takenSeconds = short.length * length + slowSeconds;
  return { placed, isCrowded: short.length > slots.length || takenSeconds > active / 2 };
}

/** As long as asked, or as the longest period. Of a few tries, the one least in others' way. */
function longWindow(
  random: Random,
  periods: readonly TimeWindow[],
  seconds: number,
  others: readonly TimeWindow[],
): TimeWindow {
  const length = Math.min(seconds, longestOf(periods));
  const fitting = periods.filter((period) => lengthOf(period) >= length);
  const tries = repeat(8, () => {
    const period = random.pick(fitting);
    const start = random.between(period.start, period.end - length);
    return { start, end: start + length };
  });
  return tries.reduce((best, one) =>
    overlapWith(others, one) < overlapWith(others, best) ? one : best,
  );
}

/** Windows of about `length`, cut where units are cut, so that no two share a unit. */
function slotsOf(periods: readonly TimeWindow[], length: number): TimeWindow[] {
  const pieces = periods.flatMap(({ start, end }) => {
    const first = Math.floor(start / length);
    return repeat(Math.floor(end / length) - first + 1, (n) => ({
      start: Math.max(start, (first + n) * length),
      end: Math.min(end, (first + n + 1) * length),
    }));
  });
  const longest = longestOf(pieces);
  return pieces.filter((piece) => lengthOf(piece) >= 0.7 * longest);
}
