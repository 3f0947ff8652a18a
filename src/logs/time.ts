import { compareText } from "../support/collections.js";

const isoLike =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(?::(\d\d)(?:[.,](\d+))?)?)? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?$/i;

/** An ISO 8601 time as episodes keep it: UTC with milliseconds. No zone means UTC. Null if the text is no such time. */
export function utcTime(text: string): string | null {
  const [, day, minute = "00:00", second = "00", fraction = "", zone = "Z"] =
    isoLike.exec(text.trim()) ?? [];
  // `Date` would take 30 February for a day in March.
  if (day === undefined || new Date(day).getUTCDate() !== Number(day.slice(8))) return null;
  const digits = zone.replace(":", "").padEnd(5, "0");
  const offset = /^[+-]/.test(zone) ? `${digits.slice(0, 3)}:${digits.slice(3)}` : "Z";
  const time = new Date(
    `${day}T${minute}:${second}.${fraction.padEnd(3, "0").slice(0, 3)}${offset}`,
  );
  return Number.isNaN(time.getTime()) ? null : time.toISOString();
}

/** As `utcTime`, and also for a count of seconds, milliseconds, microseconds or nanoseconds since 1970. */
export function loggedTime(value: unknown): string | null {
  if (typeof value !== "string" && typeof value !== "number") return null;
  if (!/^\d{9,19}(\.\d+)?$/.test(String(value))) return utcTime(String(value));
  let milliseconds = Number(value) * 1000;
  while (milliseconds >= 1e14) milliseconds /= 1000;
  return new Date(Math.round(milliseconds)).toISOString();
}

/** Events of the same moment keep their order, and those with no time come last. */
export function inTimeOrder<Event extends { timestamp: string | null }>(
  events: readonly Event[],
): Event[] {
  return events.toSorted((a, b) => compareText(a.timestamp ?? "~", b.timestamp ?? "~"));
}
