import type { LogEvent } from "../../../../logs/event.js";
import type { JsonObject } from "../../../../support/json.js";
import { iso, MINUTE } from "../../world/time.js";
import type { Clue } from "./clues.js";

/**
 * Minutes from a clue's time.
 * Spans are few and round, so that a period never gives away where the answer is.
 */
export type Span = readonly [from: number, to: number];

export const WHOLE_DAY: Span = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
const spans: Span[] = [
  WHOLE_DAY,
  [-240, 0],
  [-60, 0],
  [-15, 0],
  [-3, 0],
  [0, 5],
  [0, 30],
  [0, 180],
];
const shortSpans: Span[] = [
  [-1, 0],
  [-5, 0],
  [0, 5],
];

/** A search or timeline query that a clue suggests. */
export interface Lead {
  clue: Clue;
  span: Span;
  source?: string;
  /** Searches for a host or an account by name, to find the events of others that mention it. */
  byName?: boolean;
  offset?: number;
}

/** Whole minutes, rounded outwards, so that the clue's own event lies inside. */
export function periodOf({ clue, span: [from, to] }: Lead): Span {
  const minute = Math.floor(clue.time / MINUTE);
  return [(minute + from) * MINUTE, (minute + 1 + to) * MINUTE];
}

export function isSearch({ clue, source, byName }: Lead): boolean {
  return clue.kind === "term" || byName === true || source !== undefined;
}

export function callOf(lead: Lead, rows: number | null): { name: string; args: JsonObject } {
  const { clue, span, source, byName, offset } = lead;
  const isTerm = clue.kind === "term" || byName === true;
  const args: JsonObject = isSearch(lead) ? { query: isTerm ? clue.value : "*" } : {};
  if (source) args.source = source;
  if (!isTerm && clue.kind !== "moment") args[clue.kind] = clue.value;
  if (span !== WHOLE_DAY) {
    const [from, to] = periodOf(lead).map((time) => `${iso(time).slice(0, 19)}Z`);
    Object.assign(args, { from, to });
  }
  if (rows !== null) args.limit = rows;
  if (offset) args.offset = offset;
  return { name: isSearch(lead) ? "search_logs" : "build_timeline", args };
}

/**
 * A quick test of whether an event mentions a lead's clue, at any time.
 * The real tool may still not list it.
 */
export function matchesClue(
  { clue, byName }: Pick<Lead, "clue" | "byName">,
  event: LogEvent,
): boolean {
  if (clue.kind === "moment") return true;
  if (clue.kind !== "term" && !byName) return event[clue.kind] === clue.value;
  const hasAddress = event.src_ip === clue.value || event.dst_ip === clue.value;
  return hasAddress || event.message.includes(clue.value);
}

export function spansFor({ kind }: Clue): Span[] {
  return kind === "moment" ? shortSpans : spans;
}
