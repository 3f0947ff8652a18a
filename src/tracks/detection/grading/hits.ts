import { type Weighted, weightOf } from "../../../results/scoreboard.js";
import { groupBy } from "../../../support/collections.js";
import { sum } from "../../../support/numbers.js";
import { type DetectionRow, type GradedAttack, hostOf, isCorrect, isPositive, stratumOf } from "./row.js";

export type Rows = readonly Weighted<DetectionRow>[];

/** The things that a row is a chance at, such as its host, and whether it hit each. */
export type HitsOf = (row: DetectionRow) => (readonly [thing: string, hit: boolean])[];

const isOfCleanHost = (row: DetectionRow): boolean => row.host_infected_at === null;
const hostDayOf = (row: DetectionRow): string => `${hostOf(row)} ${row.day}`;

/** A right verdict for the wrong reason has not found it: on a busy host, an attack shares its unit with much else. */
export function isFound(row: DetectionRow, attack: GradedAttack): boolean {
  return isCorrect(row) && attack.named > 0;
}

export const hostHits: HitsOf = (row) => (isPositive(row) ? [[hostOf(row), isCorrect(row)]] : []);
export const cleanHostDayHits: HitsOf = (row) => (isOfCleanHost(row) ? [[hostDayOf(row), !isCorrect(row)]] : []);
export const attackHits: HitsOf = (row) =>
  (row.attacks ?? []).flatMap((attack) =>
    attack.injected ? [[`${attack.injected.id}`, isFound(row, attack)] as const] : [],
  );

/** One go at the corpus. More repeats or personas must not be more chances at a host. */
export function passOf({ persona, repeat }: DetectionRow): string {
  return `${persona} ${repeat}`;
}

/** How many things were hit at least once, as a mean over passes, and how many there are. */
export function tallyHits(rows: Rows, hitsOf: HitsOf): [hit: number, all: number] {
  const things = new Map<string, Map<string, boolean>>();
  for (const row of rows) {
    for (const [thing, hit] of hitsOf(row)) {
      const passes = things.get(thing) ?? new Map<string, boolean>();
      things.set(thing, passes.set(passOf(row), hit || passes.get(passOf(row)) === true));
    }
  }
  const shares = [...things.values()].map((passes) => sum([...passes.values()].map(Number)) / passes.size);
  return [sum(shares), things.size];
}

function unitsIn(rows: Rows): number {
  return new Set(rows.map((row) => row.eval_unit_id)).size;
}

export function isWholeCorpus(rows: Rows): boolean {
  return unitsIn(rows) === rows[0]?.corpus?.units;
}

/** The days of clean hosts of which some units were played and some were not. */
export function partlyPlayedCleanDays(rows: Rows): number {
  const days = [...groupBy(rows.filter(isOfCleanHost), hostDayOf).values()];
  return days.filter((own) => unitsIn(own) !== own[0]?.host_day_units).length;
}

/** The rows of a stratified sample, each weighing as many of the corpus's units as it stands for. */
export function reweighted(rows: Rows, stratumUnits = (row: DetectionRow): number => row.stratum_units): Rows {
  return [...groupBy(rows, stratumOf).values()].flatMap((own) => {
    const played = weightOf(own);
    return own.map((row) => ({ ...row, weight: (row.weight * stratumUnits(row)) / played }));
  });
}
