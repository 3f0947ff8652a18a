import { fixed, signed, unknown } from "../../src/results/wording.js";
import type { RunCard } from "../../src/serve/explorer/api.js";
import { sum } from "../../src/support/numbers.js";
import { dollars, printable } from "../../src/support/text.js";

export type Show = (value: number | null) => string;

export function money(amount: number | null): string {
  if (amount === null) return unknown;
  if (amount === 0) return "$0";
  // A detector's CPU time costs so little that the zeros would be hard to count.
  return Math.abs(amount) < 1e-5 ? amount.toExponential(1).replace(/^-?/, "$&$$") : dollars(amount);
}

export function spentOn(runs: readonly RunCard[]): string {
  const known = money(sum(runs.map((run) => run.spent_usd)));
  return runs.every((run) => run.is_spend_known) ? known : `at least ${known}`;
}

export function whole(count: number): string {
  return count.toLocaleString("en-US");
}

/** How a metric's values, the bounds of its intervals, and its differences are written. */
export function styleOf(metric: string): Record<"value" | "bound" | "gap" | "gapBound", Show> {
  if (metric !== "cost_usd") {
    return {
      value: (v) => fixed(v),
      bound: (v) => fixed(v, 2),
      gap: (v) => signed(v),
      gapBound: (v) => signed(v, 2),
    };
  }
  const gap: Show = (amount) => (amount !== null && amount > 0 ? "+" : "") + money(amount);
  return { value: money, bound: money, gap, gapBound: gap };
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `isolate_host` as "isolate host". */
export function spaced(name: string): string {
  return name.replaceAll("_", " ");
}

export function moment(iso: string): string {
  return new Date(iso).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

/** Text from a log or a model, with the characters that would hide or reorder it spelt out. */
export function visible(text: string): string {
  return text.replaceAll("\r\n", "\n").split("\t").map(printable).join("\t");
}
