export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** The start of the day, in UTC, in which a moment falls. */
export function midnightOf(time: number): number {
  return Math.floor(time / DAY) * DAY;
}

const twoDigits = Array.from({ length: 100 }, (_, value) => String(value).padStart(2, "0"));
const dates = new Map<number, string>();

/** As `toISOString`, which is several times slower, and a world needs thousands. */
export function iso(time: number): string {
  const day = Math.floor(time / DAY);
  let date = dates.get(day);
  if (date === undefined) {
    date = new Date(day * DAY).toISOString().slice(0, 11);
    dates.set(day, date);
  }
  const ms = Math.floor(time - day * DAY);
  const two = (unit: number, many: number): string =>
    twoDigits[Math.floor(ms / unit) % many] as string;
  return `${date}${two(HOUR, 24)}:${two(MINUTE, 60)}:${two(SECOND, 60)}.${two(10, 100)}${ms % 10}Z`;
}
