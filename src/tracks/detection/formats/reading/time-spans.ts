import { unique } from "../../../../support/collections.js";
import type { Database } from "../../../../support/database.js";
import { numberOf } from "../sql/numbers.js";
import { type DateOrder, isPlausibleTime, microsecondsOf } from "../sql/times.js";

type Span = Record<"from" | "to", number>;

const isNumber = (text: string): boolean => /^\d+([.,]\d+)?$/.test(text);
const isDay = (text: string): boolean => !text.includes(":") && !isNumber(text);

/** A year, a spreadsheet's day number or 20240201 would pass for seconds in 1970. */
const isNoEpoch = (text: string): boolean => /^((19|20)\d\d(\d{4})?|[45]\d{4}([.,]\d+)?)$/.test(text);

/** Microseconds from the instant that a text names to the last that it could stand for. */
function widthOf(text: string, instant: number): number {
  if (instant % 1e6 !== 0) return 0;
  return (/^[^:]*\d:\d\d(?!:)/.test(text) ? 60e6 : 1e6) - 1;
}

/** The first and last microsecond of each time that can be read: a day stands for all of it, and so does a second. */
export async function readSpans(database: Database, times: string[], order?: DateOrder): Promise<Map<string, Span>> {
  const spelled = unique(times)
    .filter((text) => !isNoEpoch(text))
    .map((text) => ({
      text,
      first: isDay(text) ? `${text} 00:00:00` : text,
      last: isDay(text) ? `${text} 23:59:59` : text,
    }));
  const instant = (sql: string): string =>
    microsecondsOf({ sql, kind: "text" }, numberOf({ sql: `replace(${sql}, ',', '.')`, kind: "text" }, "."), {
      order: order ?? null,
      officeHours: false,
    });
  const rows = await database.rows<{ text: string; last: string; since: number; until: number }>(
    `FROM (SELECT text, last, ${instant("first")} AS since, ${instant("last")} AS until FROM (SELECT unnest(from_json($times,
      '[{"text": "VARCHAR", "first": "VARCHAR", "last": "VARCHAR"}]'), recursive := true))) WHERE ${isPlausibleTime("since")}`,
    { times: JSON.stringify(spelled) },
  );
  return new Map(rows.map(({ text, last, since, until }) => [text, { from: since, to: until + widthOf(last, until) }]));
}
