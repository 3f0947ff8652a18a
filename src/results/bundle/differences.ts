import { isObject } from "../../support/json.js";
import { shorten } from "../../support/text.js";

/** What `verify` checks, in its order. */
export const checks = [
  "files",
  "sample",
  "set_up",
  "replay",
  "costs",
  "grades",
  "completeness",
] as const;
export type Check = (typeof checks)[number];

export interface Difference {
  check: Check;
  message: string;
}

const mostKeptOfACheck = 5;
/** Sums of floats differ in their last bits between machines. */
const tolerance = 1e-9;

/** Counts every difference, and keeps the first few of each check. */
export class Differences {
  readonly kept: Difference[] = [];
  readonly counts: Partial<Record<Check, number>> = {};

  add(check: Check, message: string): void {
    const count = (this.counts[check] ?? 0) + 1;
    this.counts[check] = count;
    if (count <= mostKeptOfACheck) this.kept.push({ check, message: shorten(message, 500) });
  }

  /** Gives whether the two are the same. */
  compare(check: Check, where: string, claimed: unknown, found: unknown): boolean {
    const difference = firstDifference(claimed, found, "");
    if (difference) this.add(check, `${where}: ${difference}.`);
    return difference === null;
  }
}

export function isClose(a: number, b: number): boolean {
  return Math.abs(a - b) <= tolerance * Math.max(1, Math.min(Math.abs(a), Math.abs(b)));
}

export function isSame(a: unknown, b: unknown): boolean {
  return firstDifference(a, b, "") === null;
}

function firstDifference(claimed: unknown, found: unknown, path: string): string | null {
  if (claimed === found) return null;
  if (typeof claimed === "number" && typeof found === "number" && isClose(claimed, found))
    return null;
  const areLists = Array.isArray(claimed) && Array.isArray(found);
  if (!areLists && !(isObject(claimed) && isObject(found)))
    return `${path || "it"} is ${shown(claimed)} in the bundle, but ${shown(found)} here`;
  const [a, b] = [
    new Map(Object.entries(claimed as object)),
    new Map(Object.entries(found as object)),
  ];
  for (const key of new Set([...a.keys(), ...b.keys()])) {
    const inner = areLists ? `${path}[${key}]` : `${path}${path && "."}${shorten(key, 60)}`;
    const difference = firstDifference(a.get(key), b.get(key), inner);
    if (difference) return difference;
  }
  return null;
}

function shown(value: unknown): string {
  return value === undefined ? "absent" : shorten(JSON.stringify(value), 80);
}
